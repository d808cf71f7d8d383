// What can be added to one use of an action, and why one can't be used.

/** @import {ActionButton} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
/** @import {Values} from "../fight/deeds.js" */
/** @import {Actor} from "./using.js" */
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { field, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { extras, numberIn, pills, stepper } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { aidsIn, edgeChoice } from "../fight/deeds.js";

const EXTRA_DICE = /^\+?((?:\d*d)?\d+(?:[-+](?:\d*d)?\d+)*)\[?(\p{L}[\p{L} ]*)?\]?$/iu;
const COMES_BACK = {
  "": "",
  turn: " It comes back next turn.",
  short: " A short rest brings it back.",
  long: " A long rest brings it back.",
};

/** @param {ActionButton} row @param {Actor} actor @param {Child} more */
export function optionsFor(row, actor, more) {
  const { kind, ready, counter, levels = [], level = 0, targets } = row;
  const isAttack = kind === "attack";
  const riders = (actor.actions ?? []).filter((each) => isAttack && each.extra && each.ready);
  return extras(
    isAttack ? attackTitle() : levels.length > 1 ? "Level and more" : "More",
    isAttack && h("p.note.wide", {}, "Set these, then choose the target above."),
    isAttack && edgeChoice(),
    riders.length > 0 &&
      pills(
        "Add to the first hit",
        "riders",
        riders.map(({ extra = "", name }) => [extra, name]),
        [],
      ),
    levels.length > 1 && levels.includes(level) && levelChoice(row),
    kind === "save" && edgeChoice("They save with"),
    isAttack && stepper("Bonus", "bonus"),
    isAttack && !row.steps && stepper("Attacks", "times", row.attacks ?? 1, 1),
    kind !== "effect" &&
      targets !== "none" &&
      field(kind === "heal" ? "Extra healing" : "Extra damage", "dice", { placeholder: "1d6" }),
    more,
    ready && counter && tick("Spend nothing", "free", { value: "free" }, "A ritual or a scroll"),
    targets !== "none" &&
      kind !== "heal" &&
      kind !== "effect" &&
      h("div.wide", {}, h("button", { name: "unaimed", value: "yes" }, "Roll with no target")),
  );
}

function attackTitle() {
  return state.panels.conditions?.advantage ? "Advantage, extras and more" : "Extras and more";
}

/** @param {ActionButton} row */
export function levelChoice({ levels = [] }) {
  /** @type {[string, string][]} */
  const slots = levels.map((level) => [String(level), `Level ${level}`]);
  return slots.length > 0 && pills("Slot", "level", slots, slots[0][0]);
}

/** The words for what was chosen. @param {Values} values @param {ActionButton} row */
export function optionsIn(values, row) {
  const times = values.times === undefined ? undefined : numberIn(values, "times");
  if (times !== undefined && times < 1) throw new Refused("Make at least one attack.", "times");
  return lineOf(
    times !== undefined && times !== (row.attacks ?? 1) && `x${times}`,
    aidsIn(values),
    values.level && Number(values.level) !== row.level && `level=${values.level}`,
    values.free,
    values.riders,
    values.dice && extraDice(values.dice),
  );
}

/** With a label, so that a plain number is not taken for a bonus to hit. @param {string} typed */
function extraDice(typed) {
  const tidy = typed.replace(/[−–]/g, "-").replace(/\s+(?!\p{L})|(?<!\p{L})\s+/gu, "");
  const [, dice, label = "extra"] = tidy.match(EXTRA_DICE) ?? [];
  if (!dice) throw new Refused("Give dice or a number, like 2d6, 3 or 1d6 fire.", "dice");
  return `+${dice}[${label}]`;
}

/** @param {ActionButton} row */
export function whySpent({ counter, level, levels }) {
  if (counter?.recharge)
    return `Spent. It recharges on a ${counter.recharge} or more, rolled as its turn starts.`;
  const comesBack = COMES_BACK[counter?.rest ?? ""];
  if (levels) return `No slot of level ${level} or higher is left.${comesBack}`;
  if (!counter) return "The counter that it spends is missing from the sheet.";
  return `${counter.name} is down to ${counter.left}.${comesBack}`;
}
