// Finding a monster: under the name in the form that adds one, and in the bestiary's own dialog.

/** @import {BestiaryRow} from "../../protocol.js" */
/** @import {Found, Shelf} from "./finding.js" */
import { cell, state, watch } from "../../core/state.js";
import { dotted, isSameName } from "../../core/words.js";
import { askForScreen } from "../../net/asker.js";
import { button } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { inBrief, SOURCES } from "./block.js";
import { openEntry } from "./entry.js";
import { finder, foundIn, results, searcher } from "./finding.js";
import { openLibrary, whenStocked } from "./library.js";
import { openPaste } from "./pasting.js";

const MOST_IN_THE_FORM = 5;

/** @type {Shelf<BestiaryRow>} */
const MONSTERS = {
  command: "*bestiary list",
  things: "monsters",
  srd: { count: 334, games: ["5e", "dnd"] },
  about: (row) => h("small", {}, dotted(inBrief(row), SOURCES[row.source])),
};

const found = cell(/** @type {Found<BestiaryRow> | null} */ (null));
const search = searcher(MONSTERS, found.set);
let sought = "";

watch(["me", "room", "thread", "leader", "sharing"], () => searchFor(""));
watch(["connection"], () => state.connection === "up" && sought && searchFor(sought));
whenStocked.push(() => searchFor(sought));

/** @param {string} words */
export function searchFor(words) {
  sought = words;
  search(words || null);
  if (!words) found.set(null);
}

/** For words that were put back in the box, as after a reload. @param {string} words */
export function resumeSearch(words) {
  if (words && !sought) searchFor(words);
}

/** @param {(name: string) => unknown} pick */
export function monstersFound(pick) {
  const now = found.get();
  const list = now && results(MONSTERS, now, ({ name }) => pick(name), MOST_IN_THE_FORM);
  return h("div.wide.results", { "data-key": "results" }, list);
}

/** The monster that these words can only mean, if any. @param {string} words */
export async function monsterMeant(words) {
  const reply = await askForScreen(`${MONSTERS.command} ${words}`);
  const rows = reply ? foundIn(MONSTERS, words, reply).rows : [];
  const meant = rows.length === 1 ? rows[0] : rows.find(({ name }) => isSameName(name, words));
  return { name: meant?.name, isOneOfSeveral: rows.length > 1 };
}

export function bestiaryButtons() {
  return h(
    "div.row.tools-of",
    { "data-key": "bestiary" },
    button("Paste a stat block", () => openPaste(openBestiary)),
    button("Bestiary", openBestiary),
  );
}

/** It opens on the room's own monsters, if it has any. */
export async function openBestiary() {
  const reply = await askForScreen(MONSTERS.command);
  if (!reply) return;
  openDialog(
    "Bestiary",
    finder(MONSTERS, foundIn(MONSTERS, "", reply), ({ name }) => openEntry(name)),
    h(
      "div.row.finder-foot",
      {},
      button("Paste a stat block", () => openPaste(openBestiary)),
      button("Sources", openLibrary, { class: "link" }),
    ),
  );
}
