// A sheet's actions, each a button.

/** @import {ActionButton} from "../../protocol.js" */
/** @import {Holder} from "./holder.js" */
/** @import {Shown} from "./viewing.js" */
import { run } from "../../net/acts.js";
import { button, iconButton, note } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending, optional } from "../../ui/fields.js";
import { useAction } from "../actions/using.js";
import { openSlots } from "../counters/forms.js";
import { slotLevel } from "../counters/words.js";
import { openSpells } from "../spells/book.js";
import { openActionForm } from "./action-form.js";
import { valuesOf } from "./action-values.js";
import { part } from "./parts.js";
import { abilities } from "./rules.js";

/** @param {Shown} now */
export function actions(now) {
  const { holder } = now;
  /** NaN for what is no spell. @param {ActionButton} action */
  const level = ({ notation }) => Number(valuesOf(notation).level);
  const spells = holder.actions.filter((each) => level(each) >= 0);
  spells.sort((first, second) => level(first) - level(second));
  const others = holder.actions.filter((each) => !spells.includes(each));
  /** @param {ActionButton[]} rows */
  const list = (rows) =>
    h(
      "ul.list.sheet-actions",
      {},
      rows.map((each) => row(now, each)),
    );
  const lacksSlots =
    spells.some((each) => level(each) > 0) && !holder.counters.some(({ name }) => slotLevel(name));
  return [
    others.length > 0 &&
      part(
        "Actions",
        iconButton("plus", "Add an action", () => openActionForm(holder)),
        list(others),
      ),
    spells.length > 0 &&
      part(
        "Spells",
        iconButton("plus", "Add a spell", () => openSpells(now)),
        list(spells),
        lacksSlots &&
          h(
            "div.row",
            {},
            button("Add spell slots", () => openSlots(holder)),
          ),
      ),
  ];
}

/** @param {Shown} now @param {ActionButton} action */
function row({ sheet, holder }, action) {
  const { name, summary, ready, counter } = action;
  const left = !ready
    ? "spent"
    : counter && counter.left > 0 && !counter.recharge && `${counter.left} left`;
  const face = [
    h("span.usable-name", {}, h("bdi", {}, name), " ", h("small", {}, left)),
    " ",
    h("small", {}, summary),
  ];
  return h(
    "li",
    { "data-key": name },
    button(face, () => useAction(action, sheet), { class: `entry usable ${ready ? "" : "empty"}` }),
    iconButton("edit", `Change ${name}`, () => openActionForm(holder, action)),
  );
}

/** @param {Holder} holder */
export function openCasting({ name, edit, casting }) {
  openForm(
    "Casting ability",
    `${name}'s casting ability`,
    (values) =>
      values.casting === casting ||
      run(`${edit} casting=${values.casting || "none"}`, {}, "casting"),
    optional("Casts with", "casting", [["", "None"], ...abilities()], casting),
    h("div.wide", {}, note("A spell's DC and attack follow from it and from the level.")),
    ending("Save"),
  );
}
