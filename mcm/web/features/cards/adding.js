// Bringing a deck to the table.

import { update } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { offeringAName, runAndShow } from "../../net/acts.js";
import { textForABox } from "../../shell/file-text.js";
import { choice, field, submit } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { filePicker } from "../../ui/files.js";
import { formChanged } from "../../ui/forms.js";
import { Refused } from "../../ui/refusals.js";

/** @type {[string, string][]} */
const KINDS = [
  ["standard", "Playing cards (52)"],
  ["jokers", "With two jokers (54)"],
  ["tarot", "Tarot (78)"],
  ["custom", "My own cards"],
];
const SAMPLE = "3x Ambush: Foes strike first.\n2x Stroke of luck\nBetrayal";

export function openNewDeck() {
  const list = /** @type {HTMLTextAreaElement} */ (
    h("textarea", { name: "cards", rows: 6, placeholder: SAMPLE })
  );
  /** @param {File[]} files */
  async function take([file]) {
    list.value = await textForABox(file);
    formChanged(element);
  }
  const own = h(
    "div.stack.wide.own-cards",
    {},
    h("label.field", {}, h("span", {}, "One card on each line"), list),
    filePicker("Read a file", take),
  );
  const element = openForm(
    "Add a deck",
    "Add a deck",
    add,
    field("Name", "name", { required: true, autofocus: true, placeholder: "poker" }),
    choice("Kind", "kind", KINDS, "standard", { onchange: () => showList() }),
    own,
    submit("Shuffle it"),
  );
  const showList = () => (own.hidden = new FormData(element).get("kind") !== "custom");
  showList();
}

/** @param {Record<string, string>} values */
async function add({ name, kind, cards }) {
  if (kind === "custom" && !cards) throw new Refused("List its cards.", "cards");
  const line = `*deck add ${quoted(name)} ${kind}${kind === "custom" ? `\n${cards}` : ""}`;
  await offeringAName(name, "deck", runAndShow(line, { name: "name", cards: "cards" }));
  update({ pane: "table" });
}
