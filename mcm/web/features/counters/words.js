// What counters are called.

/** @import {CounterRow} from "../../protocol.js" */
import { capitalized } from "../../core/words.js";

/** @type {[string, string][]} */
export const FILLED_BY = [
  ["none", "Nothing"],
  ["short", "Any rest"],
  ["long", "A long rest"],
  ["turn", "Each turn"],
];

/** 0 if it is no counter of spell slots. @param {string} name */
export function slotLevel(name) {
  return Number(name.match(/^slot(\d)$/)?.[1] ?? 0);
}

/** @param {string} name */
export function counterLabel(name) {
  return slotLevel(name) ? `Level ${slotLevel(name)} slots` : capitalized(name);
}

/** Nothing for spell slots that fill as usual. @param {CounterRow} counter */
export function fillsWith({ name, rest, recharge }) {
  if (recharge) return `recharge ${recharge}${recharge < 6 ? "–6" : ""}`;
  if (!rest || (rest === "long" && slotLevel(name))) return "";
  return rest === "turn" ? "each turn" : `${rest} rest`;
}
