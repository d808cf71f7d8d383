// Whose sheet the pane shows: the one that is played, another of one's own, or anybody's.

/** @import {Sheet} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Holder} from "./holder.js" */
import { log } from "../../core/entries.js";
import { cell, state, update, watch } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { ask, isPassing } from "../../net/socket.js";
import { throttled } from "../../net/throttle.js";
import { scrollToTopOf, sidePane } from "../../shell/side.js";
import { closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { refusalOf, Refused } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { sheetHolder } from "./holder.js";

/** @typedef {{sheet: Sheet, holder: Holder, isPlayed: boolean}} Shown */

const REREAD_MILLISECONDS = 600;
const TALK = new Set(["say", "emote", "whisper"]);

/** `sheet` is the last that was read of one that no panel follows. */
const chosen = cell(/** @type {{name: string, sheet?: Sheet} | null} */ (null));

/** @returns {Shown | null} */
export function shown() {
  const panel = state.panels.sheet;
  if (!panel) return null;
  const wanted = chosen.get();
  const played = panel.character ?? panel.sheetless;
  const sheet = wanted ? (followed(wanted.name) ?? wanted.sheet ?? played) : played;
  if (!sheet) return null;
  const isFiled =
    sheet === wanted?.sheet || (sheet !== panel.sheetless && panel.mine.includes(sheet.name));
  return { sheet, holder: sheetHolder(sheet, isFiled), isPlayed: sheet === played };
}

/** A part of the pane that is drawn from the sheet. What is typed in it stays with that sheet.
 * @param {(shown: Shown) => Child} draw */
export function ofSheet(draw) {
  return () => {
    const now = shown();
    const content = now && draw(now);
    if (!now || ![content].flat(2).some(Boolean)) return null;
    const marks = now.isPlayed ? "" : "visited";
    return h("div.of-sheet", { "data-key": now.sheet.name, class: marks }, content);
  };
}

/** @param {string} name */
function followed(name) {
  const { character, others = [] } = state.panels.sheet ?? {};
  return [character, ...others].find((each) => each?.name === name);
}

/** @param {string} [name] Without one, the sheet that is played. */
export async function openSheet(name) {
  if (!name || name === state.panels.sheet?.character?.name) chosen.set(null);
  else if (followed(name)) chosen.set({ name });
  else {
    const { room } = state;
    const reply = await ask(`/char find ${quoted(name)}`);
    if (isPassing(reply)) throw new Refused("The sheet can't be fetched just now. Try again.");
    if (reply.code) throw refusalOf(reply);
    if (room !== state.room) return;
    chosen.set({ name: reply.data.name, sheet: reply.data });
  }
  closeDialog();
  update({ pane: "sheet" });
  scrollToTopOf("sheet");
}

/** Somebody else's sheet is read again after whatever may have changed it. */
export function keepSheetFresh() {
  const soon = throttled(reread, REREAD_MILLISECONDS);
  watch(["room", "me", "leader"], () => chosen.set(null));
  watch(["waiting", "pane", "connection", "sharing"], soon);
  log.listeners.push(({ type }) => TALK.has(type) || soon());
}

async function reread() {
  const wanted = chosen.get();
  if (!wanted || followed(wanted.name) || sidePane() !== "sheet" || state.waiting.length) return;
  const reply = await ask(`/char find ${quoted(wanted.name)}`);
  if (chosen.get()?.name !== wanted.name || (reply.code && reply.code !== "not_found")) return;
  // The server takes the start of a name, so another may answer for one that has gone.
  if (reply.data?.name === wanted.name) return chosen.set({ name: wanted.name, sheet: reply.data });
  chosen.set(null);
  toast(`There is no sheet named ${wanted.name} any more.`);
}
