// Counters, as pips or a number, with a button to spend and one to add.

/** @import {CounterRow} from "../../protocol.js" */
/** @import {Holder} from "../characters/holder.js" */
import { quoted } from "../../core/words.js";
import { runInTurn } from "../../net/acts.js";
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openCounterForm } from "./forms.js";
import { counterLabel, fillsWith, slotLevel } from "./words.js";

const MOST_PIPS = 6;

/** Null if there are none. @param {Holder} holder */
export function counterList(holder) {
  const last = (/** @type {CounterRow} */ { name }) => slotLevel(name) || 10;
  const counters = [...holder.counters].sort((first, second) => last(first) - last(second));
  const rows = counters.map((counter) => row(holder, counter));
  return rows.length ? h("ul.list.counters", {}, rows) : null;
}

/** @param {Holder} holder @param {CounterRow} counter */
function row(holder, counter) {
  const { name, left, most } = counter;
  const label = counterLabel(name);
  /** A counter is changed for one creature at a time, and a monster's name has no comma.
   * @param {string} by */
  const change = (by) =>
    Promise.all(
      (holder.isMonster ? holder.who.split(",") : [holder.who]).map((who) =>
        runInTurn(`/counter ${quoted(name)} ${by} who=${who}`),
      ),
    );

  return h(
    "li",
    { "data-key": name },
    button(
      [
        h("span", {}, h("span.unseen", {}, "Change "), label),
        " ",
        h("small", {}, fillsWith(counter)),
      ],
      () => openCounterForm(holder, counter),
      { class: "entry" },
    ),
    stepButton("minus", `Spend one of ${label}`, left === 0, () => change("-1")),
    amount(label, counter),
    stepButton("plus", `Add one to ${label}`, left === most, () => change("+1")),
  );
}

/** @param {string} label @param {CounterRow} counter */
function amount(label, { left, most }) {
  const words = `${label}: ${left}${most === null ? "" : ` of ${most}`}`;
  const shown =
    most !== null && most <= MOST_PIPS
      ? Array.from({ length: most }, (_, at) => h(at < left ? "i.pip.full" : "i.pip"))
      : [h("b", {}, left), most !== null && h("small", {}, `/${most}`)];
  return h("span.amount", { role: "img", "aria-label": words }, shown);
}

/** @param {"minus" | "plus"} sign @param {string} label @param {boolean} isAtEnd
 * @param {() => unknown} change */
export function stepButton(sign, label, isAtEnd, change) {
  const more = { class: "step", "data-repeats": true, "aria-disabled": isAtEnd };
  return iconButton(sign, label, () => isAtEnd || change(), more);
}
