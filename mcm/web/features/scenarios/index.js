// Scenarios: a player's choices, and the GM's shelf of them.

/** @import {Feature} from "../../core/registry.js" */
import { lineButton } from "../../composer/buttons.js";
import { memberNames } from "../../core/names.js";
import { state } from "../../core/state.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { removeButton, uploadButton } from "../../shell/uploads.js";
import { button, choice, fold, submit, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "prompts", order: 30, draw: choices },
    { slot: "screen", order: 50, draw: scenarios },
  ],
  names: { scenario: () => state.panels.scenario?.scenarios },
  calls: [choiceCalls],
};

/** The run that waits for this member to choose. */
function waitingRun() {
  const run = state.panels.scenario?.run;
  return !state.sharing && run?.options.length ? run : null;
}

function choiceCalls() {
  const run = waitingRun();
  return run ? [{ key: run.name, words: "Your choice" }] : [];
}

function choices() {
  const run = waitingRun();
  if (!run) return null;
  return h(
    "div.prompt.calling.choices",
    { role: "group", "aria-label": "Your choice" },
    h("span.label", {}, "What do you do?"),
    run.options.map(({ n, text }) => lineButton(`${n}. ${text}`, `/choose ${n} at=${run.at}`)),
  );
}

function scenarios() {
  const { scenarios: names, runs = [] } = state.panels.scenario ?? {};
  if (!names) return null;
  return fold(
    "Scenarios",
    false,
    h(
      "ul.list",
      {},
      names.map((name) =>
        h("li", { "data-key": name }, h("p.grow", {}, name), removeButton("scenario", name)),
      ),
      runs.map(({ name, player }) =>
        h(
          "li",
          { "data-key": `${name} ${player}` },
          h("p.grow", {}, `${player} is playing ${name}`),
          button("Stop", () =>
            confirmLine(
              "Stop the scenario",
              `${player} loses their place in ${name}.`,
              `*scenario stop @${player} ${name}`,
            ),
          ),
        ),
      ),
    ),
    names.length > 0 &&
      form(
        "Start a scenario",
        ({ name, player, aloud }) =>
          runAndShow(`*scenario start ${name} @${player} ${aloud ? "aloud" : ""}`),
        choice("Scenario", "name", names),
        choice("Player", "player", memberNames()),
        tick("Aloud, for the whole room", "aloud"),
        submit("Start"),
      ),
    uploadButton("Upload a scenario", { kind: "scenario", names }),
  );
}
