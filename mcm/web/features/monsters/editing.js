// Changing what a monster is, alone or with all that are like it.

/** @import {MonsterRow} from "../../protocol.js" */
/** @import {Holder} from "../characters/holder.js" */
import { cell, state } from "../../core/state.js";
import { runAndShow } from "../../net/acts.js";
import { button, field, fold, note } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending } from "../../ui/fields.js";
import { icon } from "../../ui/icons.js";
import { arg } from "../../ui/refusals.js";
import { openActionForm } from "../characters/action-form.js";
import { openDefences } from "../characters/defences.js";
import { monsterHolder } from "../characters/holder.js";
import { openNewStat, openStats, statList } from "../characters/stats.js";
import { openCounterForm } from "../counters/forms.js";
import { chips } from "../screen/chips.js";
import { numberOf, numbersOfGame } from "./numbers.js";

/** The monster whose edits are to reach all that are like it. */
const forAll = cell("");

/** @param {MonsterRow} monster @param {MonsterRow[]} [band] If it stands for these. */
export function editing(monster, band) {
  const { name, kind, like, ref } = monster;
  const alike = state.panels.monsters?.monsters.filter((each) => each.like === like) ?? [];
  const these = band ?? (forAll.get() === ref ? alike : [monster]);
  const holder = monsterHolder(these, these.length > 1 ? `${kind} ×${these.length}` : name);
  const usual = numbersOfGame().map(({ option }) => option);
  /** @param {string} label @param {(holder: Holder) => unknown} open */
  const adding = (label, open) =>
    button([icon("plus"), label], () => open(holder), { "aria-label": `Add: ${label}` });
  return fold(
    band ? `Edit all ${band.length}` : "Edit",
    false,
    !band &&
      alike.length > 1 &&
      chips("Changes reach", [
        { key: "one", label: `Only ${name}`, on: these !== alike, pick: () => forAll.set("") },
        {
          key: "all",
          label: `All ${alike.length} like it`,
          on: these === alike,
          pick: () => forAll.set(ref),
        },
      ]),
    h(
      "div.row.tools-of",
      { "data-key": "changes" },
      button("Numbers", () => openNumbers(holder, monster)),
      button("Defences", () => openDefences(holder)),
      button("Disguise", () => openDisguise(holder, monster)),
    ),
    statList(holder, usual),
    h(
      "div.changeable",
      { "data-key": "actions" },
      holder.actions.map((row) =>
        button(
          [h("span.grow", {}, row.name, h("small", {}, row.summary)), h("small", {}, "Change")],
          () => openActionForm(holder, row),
          { "aria-label": `Change ${row.name}`, "data-key": row.name },
        ),
      ),
    ),
    h(
      "div.row.tools-of",
      { "data-key": "additions" },
      adding("Action", openActionForm),
      adding("Counter", openCounterForm),
      adding("Stat", openNewStat),
    ),
  );
}

/** @param {Holder} holder @param {MonsterRow} monster */
function openNumbers(holder, monster) {
  const wanted = [
    { id: "max_hp", label: "Most hit points" },
    ...numbersOfGame().map(({ option, label }) => ({ id: option, label })),
  ];
  const numbers = wanted.map(({ id }) => [id, numberOf(monster, id)]);
  const stats = Object.fromEntries(numbers.filter(([, number]) => number !== null));
  openStats({ ...holder, stats }, "Numbers", wanted);
}

/** @param {Holder} holder @param {MonsterRow} monster */
function openDisguise({ name, edit }, { kind, seen_as, hidden }) {
  const heard = hidden ? "" : " They hear of the change at once.";
  openForm(
    "Disguise",
    `${name}'s disguise`,
    ({ as }) => runAndShow(`${edit} as=${arg(as || "none", "as")}`, {}, "as"),
    field("Players see it as", "as", { value: seen_as, placeholder: kind, autofocus: true }),
    h("div.wide", {}, note(`Leave it empty for its true name.${heard}`)),
    ending("Save"),
  );
}
