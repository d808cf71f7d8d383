// A roll on a table with a modifier, as for how monsters take to the party.

import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { adjustment, lineOf } from "../../core/words.js";
import { run, runAndShow } from "../../net/acts.js";
import { button, choice, field, fold, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { adventurers } from "../screen/people.js";

const STARTER = `*table add reaction hidden
2d6
2 They attack at once
3-5 They are hostile, and may attack
6-8 They are wary, and wait
9-11 They will talk
12 They are friendly`;

export function reactionFold() {
  if (!state.panels.tables) return null;
  const tables = namesIn(state.panels.tables.tables);
  const usual = tables.find((name) => /react/i.test(name));
  const speakers = adventurers().filter(({ sheet }) => sheet && sheet.name !== sheet.member);
  return fold(
    "Reaction roll",
    false,
    !usual && [
      note("This room has no reaction table yet."),
      h(
        "div.row",
        {},
        button("Add a hidden one, on 2d6", () => run(STARTER)),
      ),
    ],
    tables.length > 0 &&
      h(
        "div",
        { "data-key": `on ${usual}` },
        form(
          "Reaction roll",
          roll,
          choice("Table", "table", tables, usual),
          field("Modifier", "modifier", { type: "number", placeholder: "0", "data-enter": "*" }),
          speakers.length > 0 &&
            h(
              "div.wide",
              { "data-key": "speaker" },
              choice(
                "Add the CHA modifier of",
                "who",
                [
                  ["", "Nobody"],
                  ...speakers.map(
                    ({ typed, label }) => /** @type {[string, string]} */ ([typed, label]),
                  ),
                ],
                "",
                { required: false },
              ),
            ),
          h(
            "div.row.wide",
            { "data-key": "go" },
            h("button.primary", { name: "sign", value: "*" }, "Roll in secret"),
            h("button", { name: "sign", value: "/" }, "Roll for all to see"),
          ),
        ),
      ),
  );
}

/** @param {Record<string, string>} values */
function roll({ sign, table, modifier, who }) {
  const sum = `${who ? "+@cha_mod" : ""}${adjustment(modifier)}`;
  return runAndShow(
    lineOf(`${sign}table roll`, table, sum, who && `who=${who}`),
    { name: "table" },
    "modifier",
  );
}
