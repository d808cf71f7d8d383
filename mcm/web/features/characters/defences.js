// What a creature resists, is immune to and is vulnerable to.

/** @import {Holder} from "./holder.js" */
import { run } from "../../net/acts.js";
import { field, note } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending } from "../../ui/fields.js";
import { arg } from "../../ui/refusals.js";

const KINDS = [
  { id: "resist", label: "Resists", hint: "fire, nonmagical slashing" },
  { id: "immune", label: "Immune to", hint: "poison, charmed" },
  { id: "vulnerable", label: "Vulnerable to", hint: "radiant" },
];

/** Null if there are none. @param {Pick<Holder, "defences">} holder */
export function defenceLine({ defences }) {
  const rows = KINDS.filter(({ id }) => defences[id]?.length).map(({ id, label }) =>
    h("div", {}, h("dt", {}, label), h("dd", {}, defences[id].join(", "))),
  );
  return rows.length ? h("dl.facts", {}, rows) : null;
}

/** @param {Holder} holder */
export function openDefences({ name, edit, defences }) {
  /** @param {string} id */
  const now = (id) => defences[id]?.join(", ") ?? "";
  /** @param {Record<string, string>} values */
  function save(values) {
    const changed = KINDS.map(({ id }) => id).filter((id) => values[id] !== now(id));
    const changes = changed.map((id) => `${id}=${arg(values[id] || "none", id)}`);
    return changed.length && run(`${edit} ${changes.join(" ")}`, {}, changed[1] ? "" : changed[0]);
  }
  openForm(
    "Defences",
    `${name}'s defences`,
    save,
    KINDS.map(({ id, label, hint }) =>
      h("div.wide", {}, field(label, id, { value: now(id), placeholder: hint })),
    ),
    h("div.wide", {}, note("Damage is halved, ignored or doubled by itself.")),
    ending("Save"),
  );
}
