// WebTransport, as a queue of events that the game takes when it is ready. What the bytes mean, and when to
// connect again, is decided in remote.rs.
"use strict";

/** @typedef {{kind: "opened" | "messages" | "kit" | "datagram" | "closed", bytes?: Uint8Array, code?: number}} LinkEvent */

/** Enough that a page which draws slowly loses none between two frames. */
const DATAGRAMS_BUFFERED = 32;
/** Past this many that the browser has not taken, more would only arrive late. */
const MOST_DATAGRAMS_WAITING = 4;

class Link {
  /** @type {LinkEvent[]} */
  #events = [];
  /** @type {?WebTransport} */
  #transport = null;
  /** @type {?WritableStreamDefaultWriter} */
  #stream = null;
  /** @type {?WritableStreamDefaultWriter} */
  #datagrams = null;
  #wake;

  /** @param {() => void} wake Called after each event. A hidden page's timers are slowed, and this is not. */
  constructor(wake) {
    this.#wake = wake;
  }

  /**
   * @param {string} address
   * @param {Uint8Array} fingerprint
   * @returns {string | undefined} Why this page cannot even try.
   */
  connect(address, fingerprint) {
    if (!isSecureContext) {
      return "a browser can join only from an https:// address or a file; save this page, and open it from your disk";
    }
    if (!("WebTransport" in window)) {
      return "this browser has no WebTransport, which joining needs; use a recent Chrome, Edge or Firefox";
    }
    try {
      const serverCertificateHashes = [{ algorithm: "sha-256", value: fingerprint }];
      this.#transport = new WebTransport(`https://${address}/`, { serverCertificateHashes });
    } catch (error) {
      return `this browser will not connect to ${address}: ${error.message}`;
    }
    this.#run(this.#transport);
  }

  /** @param {WebTransport} transport */
  async #run(transport) {
    /** @param {LinkEvent} event */
    const tell = (event) => {
      if (transport === this.#transport) {
        this.#events.push(event);
        this.#wake();
      }
    };
    /** @type {(kind: LinkEvent["kind"], stream: ReadableStream) => Promise<void>} */
    const read = async (kind, stream) => {
      const reader = stream.getReader();
      for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        tell({ kind, bytes: chunk.value });
      }
    };
    const readKit = async () => {
      const { value } = await transport.incomingUnidirectionalStreams.getReader().read();
      await read("kit", value);
    };
    transport.closed.then(
      (info) => tell({ kind: "closed", code: info.closeCode }),
      () => tell({ kind: "closed" }),
    );
    try {
      await transport.ready;
      const stream = await transport.createBidirectionalStream();
      if (transport !== this.#transport) {
        return;
      }
      this.#stream = stream.writable.getWriter();
      const { datagrams } = transport;
      // Drafts differ on the names. By default a browser sends one datagram between two frames, and holds the rest up.
      datagrams.incomingHighWaterMark = datagrams.incomingMaxBufferedDatagrams = DATAGRAMS_BUFFERED;
      datagrams.outgoingHighWaterMark = datagrams.outgoingMaxBufferedDatagrams = DATAGRAMS_BUFFERED;
      this.#datagrams = (datagrams.writable ?? datagrams.createWritable()).getWriter();
      tell({ kind: "opened" });
      await Promise.all([read("messages", stream.readable), read("datagram", datagrams.readable), readKit()]);
    } catch {
      // Every failure also settles `closed`, which knows more.
    }
  }

  /** @returns {LinkEvent | undefined} */
  take() {
    return this.#events.shift();
  }

  /** @param {Uint8Array} bytes */
  writeStream(bytes) {
    this.#stream?.write(bytes).catch(() => {});
  }

  /** @param {Uint8Array} bytes */
  writeDatagram(bytes) {
    if (this.#datagrams?.desiredSize > -MOST_DATAGRAMS_WAITING) {
      this.#datagrams.write(bytes).catch(() => {});
    }
  }

  /** @param {number} closeCode */
  disconnect(closeCode) {
    const transport = this.#transport;
    this.#transport = this.#stream = this.#datagrams = null;
    this.#events = [];
    try {
      transport?.close({ closeCode });
    } catch {
      // Firefox refuses to close a session that is still connecting, which then runs out by itself.
    }
  }
}
