// A modifier in plain words.

/** @import {ModifierRow} from "../../protocol.js" */
import { capitalized, signed } from "../../core/words.js";
import { labelOfTag } from "../games/tags.js";

/** @type {Record<string, string>} */
export const USUAL_ROLLS = {
  attack: "Attacks",
  damage: "Damage",
  ac: "Armour class",
  save: "Saves",
  check: "Checks",
  init: "Initiative",
  heal: "Healing",
  thac0: "THAC0",
};

/** @param {string} tag */
export function rollsOf(tag) {
  const own = labelOfTag(tag);
  if (own) return own;
  if (Object.hasOwn(USUAL_ROLLS, tag)) return USUAL_ROLLS[tag];
  const words = tag
    .replaceAll("_", " ")
    .replace(/ save$/, " saves")
    .replace(/^(str|dex|con|int|wis|cha|siz|pow)\b/, (score) => score.toUpperCase());
  return capitalized(words);
}

/** @param {Pick<ModifierRow, "tag" | "amount" | "direction">} modifier */
export function changeOf({ tag, amount, direction }) {
  return `${rollsOf(tag)} ${direction ? `${direction} by ${Math.abs(amount)}` : signed(amount)}`;
}

/** @param {ModifierRow} modifier */
export function titleOf({ reason, item, target, tag }) {
  return reason || item || `${target}'s ${tag} modifier`;
}

/** What it belongs to, and where that is. @param {ModifierRow} modifier */
export function placeOf({ belongs, target, item, reason, action, resting }) {
  const only = action ? `, ${action} only` : "";
  if (item && resting)
    return `${reason ? `On ${item}, which nobody` : "Nobody"} carries${reason ? "" : " it"}${only}`;
  if (item) return `${reason ? `On ${item}, carried` : "Carried"} by ${target}${only}`;
  if (belongs === "everyone") return `On every player${only}`;
  if (belongs === "kind") return `On every ${target}${only}`;
  if (action) return `On ${target}'s ${action}`;
  return belongs ? `On ${target}` : `On the player ${target}`;
}
