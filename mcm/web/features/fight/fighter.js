// What this viewer can do to one fighter, or a leader to several at once.

/** @import {Child} from "../../ui/dom.js" */
/** @import {Values} from "./deeds.js" */
/** @import {Fighter} from "./roster.js" */
import { lineButton } from "../../composer/buttons.js";
import { can } from "../../core/commands.js";
import { behindScreen, state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { button, field, fold, tick } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { extras, numberIn } from "../../ui/fields.js";
import { amountIn, damageType } from "../actions/by-hand.js";
import { actionButtons } from "../actions/lists.js";
import { hasArmour, hasHitPoints, vitalsTitle } from "../games/game.js";
import { turnWords } from "../games/turns.js";
import { numbersForm } from "../vitals/numbers.js";
import { deedForm, perform } from "./deeds.js";
import { dcIn, effectForm, effectList, saveFields } from "./effects.js";
import { fighterNamed, isDown, isOwn, monsterOf, titleOf, typed } from "./roster.js";
import { health } from "./standing.js";
import { chosenIn, needTargets, pickTargets } from "./targets.js";

/** How a leader rolls what is owed, if it is no request. @type {Record<string, string>} */
const FOR_THEM = { initiative: "*ri ", death_save: "/deathsave who=" };
const RULINGS = [
  ["success", "A success"],
  ["failure", "A failure"],
  ["stable", "Stable"],
  ["dead", "Dead"],
  ["reset", "Clear the count"],
];

/** @param {string | string[]} name A member's, a character's or a monster's. With a list, the
 * dialog asks whom it is for, and starts with those. */
export function actOn(name) {
  if (Array.isArray(name)) return actOnSeveral(name);
  const fighter = fighterNamed(name);
  const [whom, monster] = [() => typed(fighter), monsterOf(fighter)];
  const { ac, owed = [] } = fighter;
  const mayWound = isOwn(fighter) || fighter.kind === "monster";
  const numbers = numbersForm(fighter);
  openDialog(
    titleOf(fighter),
    h(
      "p.vitals",
      {},
      health(fighter),
      ac != null && hasArmour() && !state.sharing && h("span", {}, `AC ${ac}`),
    ),
    effectList(fighter),
    row(
      fighter.yours && owed.map(({ label, line }) => lineButton(`Roll ${label}`, line)),
      !fighter.yours && state.leader && rollsFor(fighter),
      stabilising(fighter),
      monster && !isDown(fighter) && actionButtons([monster]),
    ),
    woundForm(whom, mayWound, isOwn(fighter)),
    h(
      "div",
      {},
      can("/effect") && fold("Effect or condition", false, effectForm(whom)),
      isOwn(fighter) && fold(`Set ${vitalsTitle().toLowerCase()}`, needsNumbers(fighter), numbers),
      state.leader && fighter.life && fold("Rule on death saves", false, rulings(fighter)),
      state.leader &&
        state.panels.order?.active &&
        fold("Place in the order", false, placing(whom)),
    ),
    state.leader && row(button("Do this to several", () => actOn([name]), { class: "link" })),
  );
}

/** @param {string[]} chosen */
function actOnSeveral(chosen) {
  const picker = pickTargets({ many: true, chosen });
  const whom = () => needTargets(chosenIn(picker));
  openDialog(
    "Several at once",
    picker,
    woundForm(whom, true, false),
    h(
      "div",
      {},
      fold("Effect or condition", false, effectForm(whom)),
      state.leader &&
        state.panels.order?.active &&
        fold("Place in the order", false, placing(whom)),
    ),
  );
}

/** @param {Child[]} buttons */
function row(...buttons) {
  return buttons.flat(2).some(Boolean) && h("div.row", {}, ...buttons);
}

/** @param {Fighter} fighter */
function needsNumbers({ yours, hp }) {
  return Boolean(yours) && hp == null && !state.sharing && hasHitPoints();
}

/** @param {() => string} whom @param {boolean} mayWound @param {boolean} mayShield */
function woundForm(whom, mayWound, mayShield) {
  /** @param {Values} values */
  function act(values) {
    const { deed, save, half } = values;
    const amount = amountIn({ dice: values.dice });
    if (deed === "temp")
      return perform(`/hp ${whom()} temp=${numberIn(values, "dice")}`, {}, "dice");
    if (deed === "heal") return perform(`/heal ${whom()} ${amount}`, {}, "dice");
    const dc = dcIn(values);
    const terms = lineOf(save && `save=${save}`, dc && `dc=${dc}`, save && half);
    const line = lineOf(state.leader ? "*damage" : "/damage", whom(), terms, amountIn(values));
    return perform(line, {}, "dice");
  }
  /** @param {string} label @param {string} value */
  const way = (label, value) => h("button", { name: "deed", value }, label);
  const saves = behindScreen() ? saveFields("Save") : [];
  return deedForm(
    "Wound or heal",
    act,
    field("Dice or a number", "dice", { placeholder: "2d6 or 7" }),
    mayWound && damageType(),
    saves[0] &&
      extras(
        "They may save",
        saves,
        tick("Half on a save", "half", { value: "half", checked: true }),
      ),
    h(
      "div.row.wide.even",
      {},
      mayWound && way("Damage", "damage"),
      way("Heal", "heal"),
      mayShield && way("Temporary", "temp"),
    ),
  );
}

/** For a player who is away. @param {Fighter} fighter */
function rollsFor(fighter) {
  const kinds = new Map((fighter.owed ?? []).map(({ kind, label }) => [kind, label]));
  return [...kinds].map(([kind, label]) =>
    lineButton(`Roll ${label} for them`, `${FOR_THEM[kind] ?? "*answer "}${typed(fighter)}`),
  );
}

/** @param {Fighter} fighter */
function stabilising(fighter) {
  if (fighter.life !== "dying" || fighter.name === state.me || state.leader) return [];
  const line = `/stabilize ${typed(fighter)}`;
  return [
    lineButton("Stabilise", line, { class: "primary" }),
    lineButton("With a kit", `${line} kit`),
  ];
}

/** @param {Fighter} fighter */
function rulings(fighter) {
  return row(
    RULINGS.map(([word, label]) => lineButton(label, `*deathsave ${typed(fighter)} ${word}`)),
  );
}

/** @param {() => string} whom */
function placing(whom) {
  const { low_first, sides } = state.panels.order ?? {};
  return deedForm(
    "Place in the order",
    (values) => {
      if (values.way === "roll") return perform(`*ri ${whom()}`);
      const place = values.way === "out" ? "out" : values.place && numberIn(values, "place");
      return perform(`*place ${whom()} ${place}`, { n: "place" }, "place");
    },
    field(`Initiative, ${low_first ? "lowest" : "highest"} first`, "place", {
      "data-enter": "set",
    }),
    h("button.primary", { name: "way", value: "set" }, "Place"),
    h(
      "div.row.wide",
      {},
      !sides && turnWords().anew && h("button", { name: "way", value: "roll" }, turnWords().anew),
      h("button", { name: "way", value: "out" }, "Leave out"),
    ),
  );
}
