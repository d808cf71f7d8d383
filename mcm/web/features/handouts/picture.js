// A handout's picture, wherever it stands. It gets its own link once it is in sight, follows a new
// picture, and empties when the right is lost: the log draws a card only once.

/** @import {HandoutRow} from "../../protocol.js" */
import { keepDrawn, state } from "../../core/state.js";
import { addressOf } from "../../net/hints.js";
import { h } from "../../ui/dom.js";
import { openId } from "../maps/open.js";
import { fetched } from "./fetching.js";
import { handouts, rowOf } from "./place.js";

const RETRY_SECONDS = [0, 2, 8, 30];
/** After a change of the fog. */
const QUIET_SECONDS = 3;
/** Up to this side the whole picture is no larger than its preview, and it may move. */
const PREVIEW_PIXELS = 1280;

let loads = 0;
/** @type {Set<HandoutPicture>} */
const placed = new Set();
const sight = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!(target instanceof HandoutPicture)) continue;
    target.isInSight = isIntersecting;
    target.follow();
  }
});

class HandoutPicture extends HTMLElement {
  isInSight = false;
  #root = this.attachShadow({ mode: "open" });
  #version = "";
  /** The fog as it was when the picture was asked for. @type {string | undefined} */
  #fog;
  #isAsked = false;
  #failures = 0;
  #timer = 0;

  connectedCallback() {
    placed.add(this);
    sight.observe(this);
    this.follow();
  }

  disconnectedCallback() {
    placed.delete(this);
    sight.unobserve(this);
    this.isInSight = false;
  }

  follow() {
    const row = rowOf(this.dataset.id);
    const { leader, sharing, connection } = state;
    const version = row?.picture ? `${row.picture.id} ${row.fog} ${leader} ${sharing}` : "";
    if (version !== this.#version) {
      [this.#version, this.#isAsked, this.#failures] = [version, false, 0];
      this.#root.replaceChildren(...(row?.picture ? [roomFor(row.picture)] : []));
    }
    // The open map shows the same, so the log is spared the space and each stroke's download.
    this.hidden = !version || (openId() === this.dataset.id && this.closest("#log") !== null);
    if (!row || this.hidden || !this.isInSight || connection !== "up") return;
    if (!this.#isAsked) this.#load(row, version);
    else if (this.#fog !== fogOf(row.id)) this.#again(QUIET_SECONDS);
  }

  /** @param {HandoutRow} row @param {string} version */
  async #load(row, version) {
    const anew = this.#root.querySelector("img") !== null || this.#failures > 0;
    [this.#isAsked, this.#fog] = [true, fogOf(row.id)];
    const shown = await fetched(row, anew).catch(() => null);
    if (version !== this.#version) return;
    if (!shown?.picture) return this.#failed();
    // A leader's own link sees through the fog, and only the map shows where that lies.
    const path = shown.players_url ?? shown.url ?? "";
    const { width, height } = shown.picture;
    const isSmall = Math.max(width, height) <= PREVIEW_PIXELS;
    const onerror = () => version === this.#version && this.#failed();
    // Links of one second are equal, and a browser would show what it has, from before the fog.
    const src = addressOf(path, { part: isSmall ? "whole" : "preview", load: String(++loads) });
    this.#root.replaceChildren(h("img", { part: "picture", alt: "", width, height, src, onerror }));
  }

  #failed() {
    const pause = RETRY_SECONDS[Math.min(this.#failures++, RETRY_SECONDS.length - 1)];
    this.#root.replaceChildren(pause ? "The picture has not come. Trying again…" : "");
    this.#again(pause);
  }

  /** @param {number} seconds */
  #again(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.#isAsked = false;
      this.follow();
    }, seconds * 1000);
  }
}

/** Until the picture comes, so that the buttons below it do not move from under a finger.
 * @param {{width: number, height: number}} picture */
function roomFor({ width, height }) {
  return h("svg", { part: "picture", viewBox: `0 0 ${width} ${height}`, "aria-hidden": true });
}

export function startPictures() {
  customElements.define("handout-picture", HandoutPicture);
  keepDrawn(() => {
    void [handouts(), state.panels.maps, state.connection, openId()];
    for (const each of placed) each.follow();
  });
}

/** @param {string} id */
function fogOf(id) {
  return state.panels.maps?.maps.find((each) => each.id === id)?.fog?.at;
}

/** @param {string} id */
export function pictureOf(id) {
  return h("handout-picture", { "data-id": id, "data-key": `picture ${id}` });
}
