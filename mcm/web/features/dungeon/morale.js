// Morale and loyalty checks.

import { lineButton } from "../../composer/buttons.js";
import { can } from "../../core/commands.js";
import { behindScreen, state } from "../../core/state.js";
import { adjustment, lineOf } from "../../core/words.js";
import { runAndShow } from "../../net/acts.js";
import { choice, field, fold, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { everybody } from "../screen/people.js";

export function moralePrompt() {
  if (!behindScreen() || !state.panels.referee?.morale_due) return null;
  return h(
    "div.prompt",
    {},
    h("p.grow.hush", {}, h("b", {}, "Morale is due")),
    lineButton("Check morale", "*morale"),
  );
}

export function moraleFold() {
  if (!can("*morale")) return null;
  const standing = (state.panels.monsters?.monsters ?? []).filter(({ hp }) => hp !== 0);
  const kinds = [...new Set(standing.map(({ kind }) => kind))];
  /** @type {Map<string, {label: string, typed: string}>} */
  const those = new Map([["monsters", { label: "The monsters in sight", typed: "monsters" }]]);
  for (const kind of kinds) {
    const refs = standing.filter((each) => each.kind === kind).map(({ ref }) => ref);
    those.set(`kind ${kind}`, { label: `Every ${kind}`, typed: refs.join(",") });
  }
  for (const { name, typed, label, isMember } of everybody())
    if (!isMember) those.set(`henchman ${name}`, { label, typed });
  return fold(
    "Morale and loyalty",
    false,
    form(
      "Check morale",
      ({ who, bonus, score }) =>
        runAndShow(
          lineOf("*morale", those.get(who)?.typed, adjustment(bonus), score && `score=${score}`),
        ),
      h(
        "div.wide",
        {},
        choice(
          "Whose",
          "who",
          [...those].map(([key, { label }]) => [key, label]),
        ),
      ),
      field("Adjustment", "bonus", { type: "number", min: -10, max: 10, placeholder: "0" }),
      field("Score", "score", { type: "number", min: 2, max: 12, placeholder: "their own" }),
      h("div.row.wide", {}, submit("Check in secret")),
    ),
  );
}
