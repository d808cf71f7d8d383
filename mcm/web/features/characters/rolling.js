// A tap on a sheet's number rolls it, with the advantage and the bonus that were set for it.

/** @import {SheetNumber} from "../../core/registry.js" */
/** @import {Holder} from "./holder.js" */
import { cell, state } from "../../core/state.js";
import { asBonus, lineOf } from "../../core/words.js";
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { perform } from "../fight/deeds.js";
import { monstersInSight } from "../fight/roster.js";
import { openAttack } from "../fight/targets.js";
import { sheetRules } from "./rules.js";

const PLAIN = { of: "", edge: "", bonus: 0 };

/** It holds for one roll of one sheet. */
const set = cell(PLAIN);

/** @param {Holder} holder */
function mannerOf({ who }) {
  const of = `${state.room} ${who}`;
  return set.get().of === of ? set.get() : { ...PLAIN, of };
}

/** @param {Holder} holder */
export function nextRoll(holder) {
  const manner = mannerOf(holder);
  const { edge, bonus } = manner;
  /** @param {string} label @param {string} word */
  const edgeButton = (label, word) =>
    button(label, () => set.set({ ...manner, edge: edge === word ? "" : word }), {
      "aria-pressed": edge === word,
    });
  /** @param {"minus" | "plus"} sign @param {string} label @param {number} by */
  const step = (sign, label, by) =>
    iconButton(sign, label, () => set.set({ ...manner, bonus: bonus + by }), {
      "data-repeats": true,
    });
  return h(
    "div.next-roll",
    { role: "group", "aria-label": "The next roll" },
    state.panels.conditions?.advantage
      ? [edgeButton("Advantage", "adv"), edgeButton("Disadvantage", "dis")]
      : h("span.grow.note", {}, "Tap to roll, with a bonus of"),
    step("minus", "Lower the bonus", -1),
    h(`output.${bonus ? "set" : ""}`, { "aria-label": "Bonus" }, asBonus(bonus)),
    step("plus", "Raise the bonus", 1),
  );
}

/** @param {Holder} holder @param {Pick<SheetNumber, "roll" | "isAimed">} number */
export function roll(holder, { roll: command, isAimed }) {
  const { roll: ownWay } = sheetRules();
  if (ownWay && command) return ownWay(command);
  const manner = mannerOf(holder);
  /** @param {string} [target] */
  async function send(target) {
    const bonus = manner.bonus !== 0 && `bonus=${manner.bonus}`;
    set.set(PLAIN);
    try {
      await perform(lineOf(command, target, manner.edge, bonus, `who=${holder.who}`));
    } catch (refusal) {
      set.set(manner);
      throw refusal;
    }
  }
  if (!isAimed || !monstersInSight().length) return send();
  openAttack(({ targets }) => send(targets));
}
