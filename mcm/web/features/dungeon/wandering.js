// The rule of the secret check for wandering monsters.

/** @import {ClockPanel, WanderingRow} from "../../protocol.js" */
import { lineButton } from "../../composer/buttons.js";
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { dotted, lineOf } from "../../core/words.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { button, choice, field, fold, note, submit, toggle } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { arg } from "../../ui/refusals.js";
import { span } from "./words.js";

/** @param {ClockPanel} clock */
export function wanderingFold({ wandering: rule }) {
  return fold(
    "Wandering monsters",
    false,
    rule
      ? standing(rule)
      : [
          note("The clock can check for them in secret."),
          h(
            "div.row",
            {},
            button("Start checking", () => changeRule()),
          ),
        ],
  );
}

/** @param {WanderingRow} rule */
function standing(rule) {
  const { table, chance, die, every, safe, next_in_minutes } = rule;
  const next = safe ? "Safe: no checks" : `Next check in ${span(next_in_minutes)}`;
  return [
    h(
      "div.secret.due",
      {},
      h(
        "p.grow",
        {},
        h("b", {}, `${chance} in ${die} every ${span(Math.round(every / 60))}`),
        h("small", {}, dotted(table ?? "No table", next)),
      ),
      toggle("Check for wandering monsters", !safe, () =>
        runAndShow(`*wander ${safe ? "on" : "safe"}`),
      ),
    ),
    h(
      "div.row",
      {},
      lineButton("Check now", "*wander now"),
      button("Change the rule", () => changeRule(rule)),
    ),
  ];
}

/** An empty field leaves that part as it is. @param {WanderingRow} [rule] */
function changeRule(rule) {
  const tables = namesIn(state.panels.tables?.tables);
  const forget = () =>
    confirmLine("Stop checking", "The rule is forgotten. Its table stays.", "*wander off");
  openForm(
    "Wandering monsters",
    "Wandering monsters",
    ({ table, chance, every, distance }) =>
      runAndShow(
        lineOf(
          "*wander on",
          table && `table=${table}`,
          chance && `chance=${arg(chance, "chance")}`,
          every && `every=${every}m`,
          distance && `distance=${arg(distance, "distance")}`,
        ),
      ),
    h(
      "div.wide",
      {},
      tables.length
        ? choice(
            "Table",
            "table",
            rule?.table ? tables : [...tables, ["", "None: I will choose"]],
            rule?.table ?? undefined,
            { required: false },
          )
        : note("Upload a table under Random tables, and the check will roll on it too."),
    ),
    field("Chance", "chance", { placeholder: rule ? `${rule.chance} in ${rule.die}` : "1 in 6" }),
    field("Minutes between checks", "every", {
      type: "number",
      min: 1,
      placeholder: rule ? Math.round(rule.every / 60) : 20,
    }),
    field("Distance", "distance", { placeholder: rule ? rule.distance || "none" : "2d6*10 feet" }),
    h("div.row.wide", {}, submit(rule ? "Save" : "Start"), rule && button("Stop checking", forget)),
  );
}
