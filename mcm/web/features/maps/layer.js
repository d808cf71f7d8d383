// The tiles of one picture, whole or cut by its fog. It fetches those in view that have changed.

/** @import {MapFog} from "../../protocol.js" */
/** @import {Tile} from "./grid.js" */
/** @import {Links} from "./links.js" */
import { state } from "../../core/state.js";
import { addressOf } from "../../net/hints.js";
import { lookOf, nameOf } from "./grid.js";

/** A whole table may be behind one address, whose connections are capped. */
const AT_ONCE = 3;
const MOST_KEPT = 300;
const FOGS_KEPT = 20;
const PANEL_MILLISECONDS = 700;
const PATIENCE_MILLISECONDS = 30_000;
const RETRY_SECONDS = [0.3, 1, 3, 8, 15];

/** @typedef {{tile: Tile, bitmap: ImageBitmap, at: string, look?: string, came: number}} Held
 * `at` is the fog that the server cut it by. Its `look` is known once the panel has had that fog. */

export class Layer {
  /** The least lately wanted first. @type {Map<string, Held>} */
  #held = new Map();
  /** @type {Set<string>} */
  #fetching = new Set();
  /** @type {Map<string, MapFog>} */
  #fogs = new Map();
  /** @type {MapFog | null} */
  #fog = null;
  /** @type {Tile[]} */
  #wanted = [];
  #ending = new AbortController();
  #timer = 0;
  #restsUntil = 0;
  failures = 0;

  /** @param {Links} links @param {() => void} changed */
  constructor(links, changed) {
    this.links = links;
    this.changed = changed;
  }

  /** @param {Tile[]} wanted @param {MapFog | null} fog */
  show(wanted, fog) {
    this.#wanted = wanted;
    const names = new Set(wanted.map(nameOf));
    if (fog && fog.at !== this.#fog?.at) this.#follow(fog, names);
    for (const name of names) {
      const held = this.#held.get(name);
      if (held && this.#held.delete(name)) this.#held.set(name, held);
    }
    for (const name of this.#held.keys())
      if (this.#held.size > MOST_KEPT && !names.has(name)) this.#drop(name);
    this.#fetchMore();
  }

  /** @param {Tile} tile */
  bitmapOf(tile) {
    return this.#held.get(nameOf(tile))?.bitmap;
  }

  /** @param {Tile} tile */
  isCovered(tile) {
    return !lookOf(tile, this.#fog);
  }

  /** Whether all that is in view is as the fog now has it. */
  get isUpToDate() {
    return !this.#wanted.some((tile) => this.#isDue(tile));
  }

  /** After a lost connection, there is no reason to wait. */
  wake() {
    this.#restsUntil = 0;
  }

  end() {
    this.#ending.abort();
    clearTimeout(this.#timer);
    for (const name of this.#held.keys()) this.#drop(name);
  }

  /** An outdated tile stays only while it is in view, until its successor comes.
   * @param {MapFog} fog @param {Set<string>} inView */
  #follow(fog, inView) {
    this.#fog = fog;
    this.#fogs.delete(fog.at);
    this.#fogs.set(fog.at, fog);
    if (this.#fogs.size > FOGS_KEPT) this.#fogs.delete([...this.#fogs.keys()][0]);
    for (const [name, held] of this.#held) {
      const look = lookOf(held.tile, fog);
      if (held.at === fog.at) held.look = look;
      if (!look || (look !== held.look && !inView.has(name))) this.#drop(name);
    }
  }

  /** @param {Tile} tile */
  #isDue(tile) {
    const look = lookOf(tile, this.#fog);
    return look !== "" && look !== this.#held.get(nameOf(tile))?.look;
  }

  #fetchMore() {
    clearTimeout(this.#timer);
    if (state.connection !== "up" || this.#ending.signal.aborted) return;
    let soonest = Infinity;
    for (const tile of this.#wanted) {
      if (this.#fetching.size === AT_ONCE) return;
      if (this.#fetching.has(nameOf(tile)) || !this.#isDue(tile)) continue;
      // One that is newer than the panel waits for that, rather than being fetched twice.
      const held = this.#held.get(nameOf(tile));
      const early = held && held.look === undefined ? held.came + PANEL_MILLISECONDS : 0;
      const wait = Math.max(early, this.#restsUntil) - performance.now();
      if (wait > 0) soonest = Math.min(soonest, wait);
      else this.#fetch(tile);
    }
    if (soonest < Infinity) this.#timer = setTimeout(() => this.#fetchMore(), soonest + 1);
  }

  /** @param {Tile} tile */
  async #fetch(tile) {
    const name = nameOf(tile);
    this.#fetching.add(name);
    try {
      const { bitmap, at } = await this.#download(name);
      if (this.#ending.signal.aborted) return bitmap.close();
      const fog = this.#fog && this.#fogs.get(at);
      const look = fog === undefined ? undefined : lookOf(tile, fog);
      this.#drop(name);
      if (!this.isCovered(tile) || look === undefined)
        this.#held.set(name, { tile, bitmap, at, look, came: performance.now() });
      this.failures = 0;
    } catch {
      if (this.#ending.signal.aborted) return;
      this.links.forget();
      if (performance.now() >= this.#restsUntil) {
        const pause = RETRY_SECONDS[Math.min(this.failures++, RETRY_SECONDS.length - 1)];
        this.#restsUntil = performance.now() + 1000 * pause;
      }
    }
    this.#fetching.delete(name);
    this.#fetchMore();
    this.changed();
  }

  /** @param {string} name */
  async #download(name) {
    const isCut = this.#fog !== null;
    const address = addressOf(await this.links.path(isCut), { part: name });
    // AbortSignal.any would shut out older phones.
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, PATIENCE_MILLISECONDS);
    this.#ending.signal.addEventListener("abort", giveUp, { signal: attempt.signal });
    try {
      const answer = await fetch(address, { signal: attempt.signal });
      const at = answer.headers.get("Map-Fog") ?? "";
      // A tile that was not cut must never be drawn where only cut ones belong.
      if (!answer.ok || isCut !== Boolean(at)) throw new Error("not this layer's");
      return { bitmap: await createImageBitmap(await answer.blob()), at };
    } finally {
      clearTimeout(timer);
      giveUp();
    }
  }

  /** @param {string} name */
  #drop(name) {
    this.#held.get(name)?.bitmap.close();
    this.#held.delete(name);
  }
}
