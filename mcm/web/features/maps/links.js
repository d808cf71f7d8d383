// The addresses of a picture, which are asked for anew before they run out.

/** @import {Reply} from "../../core/message.js" */
/** @import {ShownHandout} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { ask } from "../../net/socket.js";

const SHARE_OF_ITS_TIME = 0.8;

export class Links {
  /** @type {Promise<Reply<ShownHandout>> | null} */
  #asked = null;
  #until = 0;

  /** @param {string} id */
  constructor(id) {
    this.id = id;
    this.room = state.room;
  }

  /** @param {boolean} isCut Whether to have the players' path, even for a leader. */
  async path(isCut) {
    if (!this.#asked || Date.now() > this.#until) {
      this.#until = Infinity;
      this.#asked = this.#ask();
    }
    const { data } = await this.#asked;
    const path = (isCut && data?.players_url) || data?.url;
    if (!path) throw new Error("no link");
    return path;
  }

  forget() {
    if (this.#until !== Infinity) this.#asked = null;
  }

  async #ask() {
    const began = Date.now();
    /** @type {Reply<ShownHandout>} */
    const reply = await ask(`/handout show #${this.id}`, { room: this.room });
    this.#until = began + (reply.data?.seconds ?? 0) * 1000 * SHARE_OF_ITS_TIME;
    return reply;
  }
}
