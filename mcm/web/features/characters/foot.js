// The foot of a sheet: defences, notes, and the one button for all that it lacks.

/** @import {Shown} from "./viewing.js" */
import { gameId } from "../../core/registry.js";
import { state } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { button, iconButton, note, toggle } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { openCounterForm, openSlots } from "../counters/forms.js";
import { fileGame, vitalsTitle } from "../games/game.js";
import { openNewItem } from "../items/list.js";
import { openSpells } from "../spells/book.js";
import { openActionForm } from "./action-form.js";
import { openCasting } from "./actions.js";
import { defenceLine, openDefences } from "./defences.js";
import { openEntering } from "./entering.js";
import { openEffect, openVitals } from "./health.js";
import { groupsOf, openGroup, openScores, scoresIn } from "./numbers.js";
import { part } from "./parts.js";
import { sheetRules } from "./rules.js";
import { openNewStat } from "./stats.js";

/** @param {Shown} now */
export function foot(now) {
  const { sheet, holder, isPlayed } = now;
  const { name, notes, casting } = sheet;
  const defences = defenceLine(holder);
  /** @param {string} label @param {() => unknown} open */
  const change = (label, open) => holder.isKept && iconButton("edit", `Change the ${label}`, open);
  return [
    defences &&
      part(
        "Defences",
        change("defences", () => openDefences(holder)),
        defences,
      ),
    casting &&
      h(
        "div.setting",
        {},
        h("p.grow", {}, "Casts with ", h("b", {}, casting.toUpperCase())),
        change("casting ability", () => openCasting(holder)),
      ),
    notes &&
      part(
        "Notes",
        change("notes", () => openNotes(now)),
        h("p", {}, notes),
      ),
    holder.isKept &&
      h(
        "div.row",
        {},
        button([icon("plus"), "Add to the sheet"], () => openAdding(now), { class: "adding" }),
        !holder.edit &&
          sheet.henchman &&
          button("Give a full sheet", () => openEntering(gameId(), name)),
      ),
    isPlayed && holder.edit && voice(name),
  ];
}

/** @param {string} name */
function voice(name) {
  const { voice } = state.panels;
  const [speaking, isVoiced] = [`Speak as ${name}`, Boolean(voice?.voice)];
  const flip = () => run(`/voice ${isVoiced ? "off" : "on"}`);
  return voice && h("div.setting", {}, h("p.grow", {}, speaking), toggle(speaking, isVoiced, flip));
}

/** @param {Shown} now */
function openAdding(now) {
  const { sheet, holder } = now;
  const [isFiled, isBuiltIn] = [Boolean(holder.edit), !fileGame()];
  const unset = groupsOf(now).filter(
    ({ title, numbers }) => title && !numbers.some(({ shown }) => shown),
  );
  /** @type {[unknown, string, () => unknown][]} */
  const ways = [
    [sheet.hp === undefined && sheet.ac === undefined, vitalsTitle(), () => openVitals(now)],
    [isFiled && isBuiltIn && !scoresIn(now).length, "Scores", () => openScores(now)],
    ...unset.map(
      (each) =>
        /** @type {[unknown, string, () => unknown]} */ ([
          isFiled && each.numbers.length,
          each.title,
          () => openGroup(holder, each),
        ]),
    ),
    [true, "A weapon or action", () => openActionForm(holder)],
    [isBuiltIn, "A spell", () => openSpells(now)],
    [isBuiltIn, "Spell slots", () => openSlots(holder)],
    [true, "A counter", () => openCounterForm(holder)],
    [true, "An item", () => openNewItem(holder)],
    [isFiled, "A stat, such as gold", () => openNewStat(holder)],
    [true, "An effect", () => openEffect(holder)],
    [isFiled && isBuiltIn && !sheet.defences, "Defences", () => openDefences(holder)],
    [isFiled && sheetRules().casts && !sheet.casting, "Casting ability", () => openCasting(holder)],
    [isFiled && !sheet.notes, "Notes", () => openNotes(now)],
  ];
  const buttons = ways.map(([isOffered, label, open]) => Boolean(isOffered) && button(label, open));
  openDialog(`Add to ${sheet.name}`, h("div.additions", {}, buttons));
}

/** @param {Shown} now */
function openNotes({ sheet: { name, notes, hidden } }) {
  const box = h(
    "textarea",
    { name: "text", "aria-label": "Notes", rows: 5, autofocus: true },
    notes,
  );
  openForm(
    "Notes",
    `${name}'s notes`,
    ({ text }) =>
      text === notes ||
      run(`/char note who=${quoted(name)} ${text.replace(/\s+/g, " ") || "none"}`, {}, "text"),
    h(
      "div.wide",
      {},
      box,
      note(
        hidden
          ? "Players can read them once the character is shown."
          : "Anyone in the room can read them.",
      ),
    ),
    ending("Save"),
  );
}
