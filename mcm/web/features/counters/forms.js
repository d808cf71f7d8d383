// Adding, changing and removing counters, and a caster's spell slots all at once.

/** @import {CounterRow} from "../../protocol.js" */
/** @import {Holder} from "../characters/holder.js" */
import { isSameName, quoted } from "../../core/words.js";
import { confirmLine, run } from "../../net/acts.js";
import { choice, field, note } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending, neededNumber, optional } from "../../ui/fields.js";
import { arg, nameInUse, Refused } from "../../ui/refusals.js";
import { numberFields } from "../characters/stats.js";
import { counterLabel, FILLED_BY, slotLevel } from "./words.js";

const SLOTS = [..."123456789"].map((level) => ({ id: `slot${level}`, label: `Level ${level}` }));
/** @type {[string, string][]} */
const RECHARGES = [..."65432"].map((least) => [least, `${least} or more`]);

/** @param {Holder} holder @param {CounterRow} [old] The one to change. */
export function openCounterForm(holder, old) {
  const label = old && counterLabel(old.name);
  const remove = () =>
    confirmLine(
      `Remove ${label}`,
      `${holder.name} has ${old?.left} left. An action that spends it can't be used without it.`,
      `/counter remove ${quoted(old?.name ?? "")} who=${holder.who}`,
    );
  const number = { type: "number", inputmode: "numeric", min: 0 };
  openForm(
    old ? `Change ${label}` : "Add a counter",
    old ? `${holder.name}'s ${label}` : `A counter for ${holder.name}`,
    (values) => save(holder, old, values),
    !old &&
      h(
        "div.wide",
        {},
        field("Name", "name", { required: true, autofocus: true, placeholder: "ki, or arrows" }),
      ),
    field(old ? "Left" : "How many", "left", { ...number, required: true, value: old?.left }),
    old && field("Most", "most", { ...number, min: 1, value: old.most, placeholder: "no limit" }),
    choice("Filled by", "rest", FILLED_BY, old?.rest || "none"),
    (holder.isMonster || old?.recharge) &&
      optional(
        "Recharges on a d6 of",
        "recharge",
        [["", "Never"], ...RECHARGES],
        String(old?.recharge ?? ""),
      ),
    ending(old ? "Save" : "Add", "Remove it", old && remove),
  );
}

/** @param {Holder} holder @param {CounterRow | undefined} old @param {Record<string, string>} values */
function save({ who, counters }, old, values) {
  const { name = old?.name ?? "", most, rest, recharge, replaces } = values;
  const namesake = !old && counters.find((each) => isSameName(each.name, name));
  if (namesake && replaces !== namesake.name) {
    throw nameInUse(
      `There is a counter ${namesake.name}, with ${namesake.left} left.`,
      namesake.name,
    );
  }
  if (name.includes("=")) throw new Refused("Give only its name here.", "name");
  const left = neededNumber(values, "left");
  if (most && left > Number(most)) throw new Refused("That is above the most.", "left");
  if (!most && (rest !== "none" || recharge) && (old || !left))
    throw new Refused("Give the number that it is filled to.", old ? "most" : "left");
  const amount = most ? `${left}/${neededNumber(values, "most")}` : left;
  const fills = `rest=${rest}${recharge ? ` recharge=${recharge}` : ""}`;
  return run(`/counter add ${arg(name, "name")} ${amount} ${fills} who=${who}`, {}, "name");
}

/** Slots that are spent stay spent. @param {Holder} holder */
export function openSlots({ name, who, counters }) {
  const had = new Map(
    counters.filter((each) => slotLevel(each.name)).map((each) => [each.name, each]),
  );
  /** @param {Record<string, string>} values */
  async function save(values) {
    const wanted = SLOTS.map(({ id }) => (values[id] ? neededNumber(values, id) : 0));
    if (!had.size && !wanted.some(Boolean))
      throw new Refused("Give the slots of a level.", "slot1");
    const wrong = SLOTS.find((_, at) => wanted[at] < 0);
    if (wrong) throw new Refused("Give 0 or more.", wrong.id);
    const fresh = SLOTS.map(({ id }, at) => (had.has(id) ? 0 : wanted[at]));
    if (fresh.some(Boolean))
      await run(`/counter add slots ${fresh.join(" ")} rest=${values.rest} who=${who}`);
    for (const [id, { left, most, rest }] of had) {
      const count = wanted[slotLevel(id) - 1];
      const now = Math.max(0, left + count - (most ?? left));
      if (!count) await run(`/counter remove ${id} who=${who}`);
      else if (count !== most)
        await run(`/counter add ${id} ${now}/${count} rest=${rest || "none"} who=${who}`);
      if (!count) had.delete(id);
    }
  }
  const mosts = Object.fromEntries([...had].map(([id, { left, most }]) => [id, most ?? left]));
  openForm(
    "Spell slots",
    `${name}'s spell slots`,
    save,
    h("div.wide", {}, note("How many of each level? Casting a spell spends one.")),
    numberFields(SLOTS, mosts),
    choice(
      had.size ? "New ones are filled by" : "Filled by",
      "rest",
      FILLED_BY.slice(1, 3),
      "long",
    ),
    ending("Save"),
  );
}
