// Speakers, gamepads and storage. A browser or a frame may withhold any of them, and the game goes on without.

const STORAGE_PREFIX = "doppelforge-";

class Devices {
  /** @type {?AudioContext} */
  audio = null;
  /** @type {?AudioNode} Rounds off a loud moment. */
  output = null;
  /** @type {Map<number, AudioBuffer>} */
  sounds = new Map();

  constructor() {
    // A page may make sound only once it has been used.
    for (const gesture of ["keydown", "pointerdown", "touchend"]) {
      addEventListener(gesture, () => this.wakeSpeakers(), { capture: true });
    }
  }

  wakeSpeakers() {
    if (!this.audio && "AudioContext" in window) {
      this.audio = new AudioContext({ latencyHint: "interactive" });
      this.output = this.audio.createDynamicsCompressor();
      this.output.connect(this.audio.destination);
    }
    if (this.audio?.state !== "running") {
      this.audio?.resume().catch(() => {});
    }
  }

  /** @type {(sound: number) => boolean} */
  lacksSound(sound) {
    return this.audio !== null && !this.sounds.has(sound);
  }

  /** @type {(sound: number, samples: Float32Array, rate: number) => void} */
  addSound(sound, samples, rate) {
    const buffer = this.audio.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    this.sounds.set(sound, buffer);
  }

  /** @type {(sound: number, gain: number, pan: number) => void} */
  playSound(sound, gain, pan) {
    // Or all that was missed would sound at once when it wakes.
    if (this.audio?.state !== "running") {
      return;
    }
    const source = new AudioBufferSourceNode(this.audio, { buffer: this.sounds.get(sound) });
    source
      .connect(new GainNode(this.audio, { gain }))
      .connect(new StereoPannerNode(this.audio, { pan }))
      .connect(this.output);
    source.start();
  }

  /** @returns {Float32Array} Four axes and then the buttons of the pad that was used last, or nothing. */
  readPad() {
    let pads = [];
    try {
      pads = [...navigator.getGamepads()].filter((pad) => pad?.mapping === "standard");
    } catch {
      // The frame is not allowed gamepads.
    }
    const [pad] = pads.sort((a, b) => b.timestamp - a.timestamp);
    return new Float32Array(pad ? [...pad.axes.slice(0, 4), ...pad.buttons.map((button) => +button.pressed)] : []);
  }

  /** @returns {boolean} */
  hasCoarsePointer() {
    return matchMedia("(pointer: coarse)").matches;
  }

  /** @type {(key: string) => ?string} */
  kept(key) {
    try {
      return localStorage.getItem(STORAGE_PREFIX + key);
    } catch {
      return null;
    }
  }

  /** @type {(key: string, text: string) => void} */
  keep(key, text) {
    try {
      localStorage.setItem(STORAGE_PREFIX + key, text);
    } catch {
      // A sandboxed frame has no storage.
    }
  }
}
