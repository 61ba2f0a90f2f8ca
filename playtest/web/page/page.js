// The page round the game: it unpacks the player, starts it as the address asks, and offers the recording.
// Users' text reaches the page only as `textContent` and `title`, never as markup.

const LEFT = 0;
const MILLISECONDS_TO_SAVE = 500;
/** Half a minute. A shorter run with no notes is not worth a question. */
const TICKS_WORTH_SAVING = 1800;
const MILLISECONDS_BETWEEN_WAKES = 8;

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id);
const dialog = element("feedback");

/** What the game asks of the page. The browser test and the benchmark read it too. */
const page = {
  devices: new Devices(),
  /** @type {?wasm_bindgen.Player} */
  player: null,
  /** @type {?Link} */
  link: null,
  /** @type {?number} Milliseconds from opening the page to the first frame of play. */
  playableAfter: null,
  isSolo: false,
  /** @type {?string} */
  title: null,
  notes: 0,
  notesSaved: 0,
  /** Whether the tester is on the way to a session, once they have had the chance to save their run. */
  isLeavingToJoin: false,

  /** @type {(title: string, notes: number) => void} */
  showPlaying(title, notes) {
    if (title === this.title && notes === this.notes) {
      return;
    }
    this.playableAfter ??= performance.now();
    this.title = document.title = element("title").textContent = title;
    this.notes = notes;
    element("send").textContent = notes > 0 ? `Send feedback (${notes})` : "Send feedback";
  },

  isAsking: () => dialog.open,

  leave() {
    if (this.isSolo) {
      // Not from inside the game's frame, which could not take in the change of focus.
      setTimeout(offerFeedback);
    } else {
      // Without the invite, the page plays its own game or asks for another invite.
      history.replaceState(null, "", location.href.split("#")[0]);
      location.reload();
    }
  },

  /** @param {string} name */
  rememberName(name) {
    this.devices.keep("name", name);
  },

  newLink() {
    this.link = new Link(() => this.player?.keepUp());
    return this.link;
  },
};
window.doppelforge = page;

/** @type {() => string} */
const rememberedName = () => page.devices.kept("name") ?? "";

/** @param {string} words */
function showInstead(words) {
  element("message").textContent = `${words[0].toUpperCase()}${words.slice(1)}.`;
  element("cover").hidden = false;
}

/** @type {(id: string) => Uint8Array | undefined} */
function embedded(id) {
  const binary = atob(element(id).textContent);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) {
    bytes[index] = binary.charCodeAt(index);
  }
  return bytes.length > 0 ? bytes : undefined;
}

async function loadPlayer() {
  if (!("WebAssembly" in window && "DecompressionStream" in window)) {
    throw "this browser is too old for the game, or has WebAssembly turned off";
  }
  const unpacked = new Blob([embedded("module")]).stream().pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
  await wasm_bindgen({ module_or_path: response });
}

function offerFeedback() {
  const { notes, player } = page;
  element("notes").textContent = notes === 0 ? "" : ` and your ${notes === 1 ? "note" : `${notes} notes`}`;
  element("advice").textContent = player.isRecordingFull()
    ? "The recording is full, and ends some time ago. Reload the page to begin another."
    : "While you play, N pins a note where you stand.";
  element("name").value ||= rememberedName();
  element("remark").value = "";
  element("back").textContent = page.isLeavingToJoin ? "Join without saving" : "Keep playing";
  dialog.showModal();
}

function saveRecording() {
  const name = element("name").value;
  page.rememberName(name);
  page.notesSaved = page.player.pinNote(element("remark").value);
  element("remark").value = "";
  const moment = new Date().toISOString().slice(0, 19);
  const words = `${page.title.slice(0, 60)} ${name} ${moment.replace("T", " ")}`.match(/[\p{L}\p{N}]+/gu);
  const link = document.createElement("a");
  link.download = `${words.join("-")}.dfrec`;
  link.href = URL.createObjectURL(new Blob([page.player.recording(name)], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  if (page.isLeavingToJoin) {
    return goOn();
  }
  // The game goes on waiting, while the tester looks for the file.
  element("advice").textContent = `Saved as ${link.download}, among your downloads.`;
  element("back").focus();
}

function goOn() {
  if (page.isLeavingToJoin) {
    page.notesSaved = Infinity;
    // After the download has begun.
    setTimeout(() => (location.hash = "join"), MILLISECONDS_TO_SAVE);
  }
  dialog.close();
}

function listen() {
  const canvas = element("canvas");
  element("send").onclick = offerFeedback;
  element("save").onclick = saveRecording;
  element("back").onclick = goOn;
  element("name").onkeydown = (event) => {
    if (event.key === "Enter") {
      // Or the key would press the button that gets the focus back.
      event.preventDefault();
      saveRecording();
    }
  };
  element("join").onclick = () => {
    page.isLeavingToJoin = page.notes > page.notesSaved || page.player.figures()?.tick > TICKS_WORTH_SAVING;
    if (page.isLeavingToJoin) {
      offerFeedback();
    } else {
      location.hash = "join";
    }
  };
  element("alone").onclick = () => page.leave();
  element("full-screen").onclick = () => {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.finally(() => canvas.focus());
  };
  dialog.onclose = () => {
    page.isLeavingToJoin = false;
    canvas.focus();
  };
  // The right button slides.
  canvas.oncontextmenu = (event) => event.preventDefault();
  addEventListener("pagehide", () => page.link?.disconnect(LEFT));
  addEventListener("beforeunload", (event) => {
    if (page.notes > page.notesSaved) {
      event.preventDefault();
    }
  });
  addEventListener("error", () => {
    const crash = page.player.crash();
    if (crash) {
      showInstead(`the game has crashed; reload the page, and tell whoever sent it: ${crash}`);
    }
  });
  canvas.focus();
}

async function start() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const [game, invite] = [embedded("game"), asked.get("join") ?? undefined];
  await loadPlayer();
  if (asked.has("hash") && game) {
    return showInstead(`the seeded run's hash is ${wasm_bindgen.runHash(game)}`);
  }
  page.isSolo = game !== undefined && invite === undefined;
  const name = asked.get("name") ?? rememberedName();
  page.player = await wasm_bindgen.Player.start(element("canvas"), page, game, invite, name);
  if (!page.isSolo) {
    setInterval(() => page.player.keepUp(), MILLISECONDS_BETWEEN_WAKES);
  }
  element("cover").hidden = true;
  element("send").hidden = element("join").hidden = !page.isSolo;
  element("alone").hidden = page.isSolo || game === undefined;
  element("full-screen").hidden = !document.fullscreenEnabled;
  listen();
}

addEventListener("hashchange", () => location.reload());
start().catch((error) => {
  showInstead(typeof error === "string" ? error : `the game cannot start, and this page may be damaged: ${error}`);
});
