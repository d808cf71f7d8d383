// Giving and dropping an item, and giving gold.

/** @import {ItemRow} from "../../protocol.js" */
/** @import {Holder} from "../characters/holder.js" */
import { state } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { button, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { numberIn, stepper } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { openDeed, perform } from "../fight/deeds.js";
import { titleOf } from "../fight/roster.js";
import { pickTargets } from "../fight/targets.js";

/** @param {Holder} holder @param {ItemRow} item */
export function openItem(holder, { name, count, actions }) {
  /** @param {Record<string, string>} values */
  function act(values) {
    const what = `${countIn(values)} ${name}`;
    if (!values.way) return give(holder, values.taker, what);
    return perform(`/inventory ${values.way} ${quoted(what)} who=${holder.who}`, {}, "count");
  }
  /** @param {string} way @param {string} label */
  const way = (way, label) => h("button", { name: "way", value: way }, label);
  openDeed(
    count > 1 ? `${name} ×${count}` : name,
    act,
    howMany(count),
    h("div.row.wide.even", {}, way("drop", "Drop"), way("add", "Add more")),
    takers(holder),
    actions.length > 0 &&
      h("div.wide", {}, note(`The action ${actions.join(" and ")} goes with it.`)),
  );
}

/** @param {Holder} holder @param {string} stat */
export function openPaying(holder, stat) {
  openDeed(
    `Give ${stat}, of ${holder.stats[stat].toLocaleString("en")}`,
    (values) => give(holder, values.taker, `${countIn(values)} ${stat}`),
    howMany(holder.stats[stat]),
    takers(holder),
  );
}

/** @param {Holder} giver @param {string} taker @param {string} what */
function give({ who }, taker, what) {
  if (!taker) throw new Refused("Tap whom it goes to.");
  return perform(`/give ${taker} ${what} who=${who}`, {}, "count");
}

/** @param {number} most */
function howMany(most) {
  const count = stepper("How many", "count", 1, 1);
  const all = () => count.querySelector("input")?.setRangeText(String(most), 0, 99);
  return [count, most > 2 && button("All", all)];
}

/** @param {Record<string, string>} values */
function countIn(values) {
  const count = numberIn(values, "count");
  if (count < 1) throw new Refused("Give 1 or more.", "count");
  return count;
}

/** Only a leader can hand something to a monster. @param {Holder} giver */
function takers({ name }) {
  return pickTargets({
    name: "taker",
    legend: "Give to",
    sends: true,
    prefer: "friends",
    only: (each) => titleOf(each) !== name && (state.leader || each.kind !== "monster"),
  });
}
