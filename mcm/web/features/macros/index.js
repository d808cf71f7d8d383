// Your macros, each of which is a button above the message box.

/** @import {Feature} from "../../core/registry.js" */
import { lineButton } from "../../composer/buttons.js";
import { can } from "../../core/commands.js";
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { isSameName } from "../../core/words.js";
import { confirmLine, offeringAName, run } from "../../net/acts.js";
import { field, iconButton, section } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { arg, nameInUse } from "../../ui/refusals.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "actions", order: 50, draw: macroButtons },
    { slot: "sheet", order: 30, draw: macros },
  ],
  names: { dice: () => namesIn(macrosOnScreen()) },
};

function macrosOnScreen() {
  return state.panels.macros?.macros.filter(({ shared }) => shared || !state.sharing) ?? [];
}

function macroButtons() {
  return macrosOnScreen().map(({ name, dice }) =>
    lineButton(name, `/roll ${name}`, { class: "macro", title: dice, "data-key": name }),
  );
}

function macros() {
  const list = state.panels.macros?.macros;
  if (!list || !can("/macro add")) return null;
  const rows = list.map(({ name, dice, shared }) =>
    h(
      "li",
      { "data-key": `${shared} ${name}` },
      h("p.grow", {}, name, h("small", {}, dice, shared && " · the room's")),
      (!shared || state.leader) &&
        iconButton("close", `Remove ${name}`, () =>
          confirmLine(
            `Remove ${name}`,
            `${shared ? "The whole room loses" : "You lose"} the button for ${dice}.`,
            `${shared ? "*" : "/"}macro remove ${name}`,
          ),
        ),
    ),
  );
  return section(
    "Your rolls, as buttons",
    h("ul.list", {}, rows),
    form(
      "Add a macro",
      add,
      field("Name", "name", { required: true, placeholder: "sword" }),
      field("Dice", "dice", { required: true, placeholder: "1d8+2" }),
      h("button", {}, "Add"),
    ),
  );
}

/** @param {Record<string, string>} values */
function add({ name, dice, replaces }) {
  const old = state.panels.macros?.macros.find(
    (each) => !each.shared && isSameName(each.name, name.replace(/[:=]+$/, "")),
  );
  if (old && replaces !== old.name) {
    throw nameInUse(`You have a macro ${old.name} already: ${old.dice}.`, old.name);
  }
  return offeringAName(name, "macro", run(`/macro add ${arg(name, "name")} ${dice}`, {}, "dice"));
}
