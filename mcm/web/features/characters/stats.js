// Stats such as XP and gold: setting one, changing it by an amount, adding it and taking it off.

/** @import {Child} from "../../ui/dom.js" */
/** @import {Holder} from "./holder.js" */
import { capitalized } from "../../core/words.js";
import { confirmLine, run } from "../../net/acts.js";
import { button, field, note } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending, neededNumber } from "../../ui/fields.js";
import { arg, nameInUse, Refused } from "../../ui/refusals.js";
import { sheetRules } from "./rules.js";

/** @typedef {{id: string, label: string, hint?: string | number}} Wanted */

/** @param {string} id */
export function statLabel(id) {
  const words = id
    .replaceAll("_", " ")
    .replace(/\b(xp|dc|hd|gp|thac0|str|dex|con|int|wis|cha)\b/g, upper);
  return capitalized(words);
}

/** @param {string} word */
function upper(word) {
  return word.toUpperCase();
}

/** Null if there are none.
 * @param {Holder} holder @param {string[]} [leaveOut] The ids of those that are shown elsewhere.
 * @param {(id: string) => Child} [more] Further things to do with one. */
export function statList(holder, leaveOut = [], more = undefined) {
  const rows = Object.entries(holder.stats)
    .filter(([id]) => !leaveOut.includes(id))
    .map(([id, value]) => {
      const face = [h("span", {}, statLabel(id)), " ", h("b", {}, value.toLocaleString("en"))];
      const shown = holder.isKept
        ? button(face, () => openStat(holder, id, more?.(id)), { class: "figure" })
        : h("p.figure", {}, face);
      return h("li", { "data-key": id }, shown);
    });
  return rows.length ? h("ul.figures", {}, rows) : null;
}

/** @param {Holder} holder @param {string} id @param {Child} more */
function openStat({ name, edit, stats }, id, more) {
  const label = statLabel(id);
  /** @param {string} operator @param {string} words */
  const way = (operator, words) => h("button", { name: "way", value: operator }, words);
  const takeOff = () =>
    confirmLine(`Take off ${label}`, `${name} has ${stats[id]} now.`, `${edit} ${id}=none`);
  openForm(
    `${label}: ${stats[id].toLocaleString("en")}`,
    `${name}'s ${label}`,
    (values) => run(`${edit} ${id}${values.way}${neededNumber(values, "amount")}`, {}, "amount"),
    field("Amount", "amount", { type: "number", required: true, autofocus: true }),
    h("div.row.wide.even", {}, way("+=", "Add"), way("-=", "Subtract"), way("=", "Set to it")),
    h("div.row.wide.ending", {}, more, button("Take it off", takeOff, { class: "link" })),
  );
}

/** @param {Holder} holder */
export function openNewStat({ name, edit, stats }) {
  const usual = (sheetRules().usualStats ?? ["xp", "gold"]).filter((id) => !(id in stats));
  /** @param {Record<string, string>} values */
  function add(values) {
    const id = values.stat.toLowerCase().replaceAll(" ", "_");
    if (/[=:]|[-+−]$/.test(id)) throw new Refused("Give only its name here.", "stat");
    if (Object.hasOwn(stats, id) && values.replaces !== id) {
      throw nameInUse(`${name} has ${statLabel(id)} already: ${stats[id]}.`, id, "stat");
    }
    return run(`${edit} ${arg(values.stat, "stat")}=${neededNumber(values, "value")}`, {}, "stat");
  }
  openForm(
    "Add a stat",
    `A stat for ${name}`,
    add,
    field("Stat", "stat", { required: true, autofocus: true, list: "stats", placeholder: "gold" }),
    h(
      "datalist",
      { id: "stats" },
      usual.map((id) => h("option", { value: statLabel(id) })),
    ),
    field("Number", "value", { type: "number", required: true }),
    ending("Add"),
  );
}

/** Several stats at once. Only those that are changed are sent, and an emptied one is taken off.
 * @param {Holder} holder @param {string} title @param {Wanted[]} wanted @param {string} [help] */
export function openStats({ name, edit, stats }, title, wanted, help = "") {
  /** @param {Record<string, string>} values */
  function save(values) {
    const changes = wanted
      .filter(({ id }) => values[id] !== String(stats[id] ?? ""))
      .map(({ id }) => `${id}=${values[id] ? neededNumber(values, id) : "none"}`);
    return changes.length && run(`${edit} ${changes.join(" ")}`);
  }
  openForm(
    title,
    `${name}'s ${title.toLowerCase()}`,
    save,
    help && h("div.wide", {}, note(help)),
    numberFields(wanted, stats),
    ending("Save"),
  );
}

/** @param {Wanted[]} wanted @param {Record<string, number>} [stats] */
export function numberFields(wanted, stats = {}) {
  const fields = wanted.map(({ id, label, hint }) =>
    field(label, id, { type: "number", value: stats[id], placeholder: hint }),
  );
  return h("div.wide.number-fields", {}, fields);
}
