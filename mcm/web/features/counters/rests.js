// One creature's rest, with its hit dice.

/** @import {Rest} from "../../core/registry.js" */
/** @import {Holder} from "../characters/holder.js" */
import { lineOf } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { choice, field, note } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { numberIn, stepper } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { sheetRules } from "../characters/rules.js";
import { deedForm, perform } from "../fight/deeds.js";

/** @type {Rest[]} */
const USUAL = [
  { length: "short", label: "Short rest", help: "Fills the counters that any rest fills." },
  { length: "long", label: "Long rest", help: "Fills every counter that a rest fills." },
];
/** @type {[string, string][]} */
const HIT_DICE = ["6", "8", "10", "12"].map((sides) => [sides, `d${sides}`]);

/** @param {Holder} holder */
export function openRest(holder) {
  const rests = sheetRules().rests ?? USUAL;
  openDialog(
    `${holder.name} rests`,
    rests.map((rest) => restForm(holder, rest)),
  );
}

/** @param {Holder} holder @param {Rest} rest */
function restForm(holder, { length, label, help, count }) {
  /** @param {Record<string, string>} values */
  async function rest(values) {
    const number = numberIn(values, "count");
    const { hit_die, level } = values;
    if (number && hit_die === "") throw new Refused("Choose the hit die.", "hit_die");
    if (number && level === "")
      throw new Refused("Give the level, which is how many there are.", "level");
    const known =
      number &&
      lineOf(hit_die && `hit_die=${hit_die}`, level && `level=${numberIn(values, "level")}`);
    if (known && holder.edit && !written.has(known)) await run(`${holder.edit} ${known}`);
    if (known) written.add(known);
    const dice = number !== 0 && `${number}${hit_die ? `d${hit_die}` : ""}`;
    return perform(lineOf("/rest", length, dice, `who=${holder.who}`), {}, "count");
  }
  /** A rest that is sent again does not tell the room of them twice. */
  const written = new Set();
  const form = deedForm(
    label,
    rest,
    h("div.wide", {}, h("h3", {}, label), note(help)),
    count === "days" && stepper("Days", "count", 1, 1),
    count === "dice" && hitDice(holder),
    h("button", { "aria-label": `Rest: ${label.toLowerCase()}` }, "Rest"),
  );
  form.classList.add("rest");
  return form;
}

/** What the sheet lacks for them is asked once, and written on it. @param {Holder} holder */
function hitDice({ counters, stats, edit }) {
  const dice = counters.find(({ name }) => name === "hit dice");
  if (!dice && !edit) return [];
  return [
    !stats.hit_die &&
      choice("Hit die", "hit_die", [["", "Choose…"], ...HIT_DICE], "", { required: false }),
    !dice && !stats.level && field("Level", "level", { inputmode: "numeric" }),
    dice && h("div.wide", {}, note(`${dice.left} of ${dice.most} hit dice are left.`)),
    stepper("Hit dice", "count", 0, 0),
  ];
}
