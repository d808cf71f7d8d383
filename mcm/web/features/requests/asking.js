// The GM's form for asking.

import { can } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { runAndShow } from "../../net/acts.js";
import { audienceChoice } from "../../ui/audience.js";
import { field, fold, submit, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { testToAsk } from "../games/asking.js";
import { fileGame, testedGame } from "../games/game.js";
import { peopleChoice } from "../screen/people.js";

/** Tags that are no roll to ask for. */
const NOT_ASKED = ["ac", "check", "damage", "heal", "thac0", "morale", "loyalty"];

const asked = peopleChoice("asked", "all");

export function asking() {
  if (!can("*ask")) return null;
  const blind = audienceChoice("blind");
  const game = testedGame();
  const { fields, hasDifficulty, wordsIn } = game ? testToAsk(game) : rollToAsk();
  return fold(
    "Ask for a roll",
    false,
    form(
      "Ask for a roll",
      (values) =>
        runAndShow(
          lineOf(
            "*ask",
            asked.typed(),
            values.blind && "blind",
            values.dc && `dc=${values.dc}`,
            wordsIn(values),
          ),
          { command: "roll" },
          "roll",
        ),
      asked.draw("Of", [
        ["all", "Every player"],
        ["party", "With henchmen"],
      ]),
      fields,
      tick("Blind: only leaders see how it went", "blind", {
        checked: Boolean(blind.get()),
        onchange: blind.onchange,
      }),
      hasDifficulty && field("Secret difficulty", "dc", { type: "number", placeholder: "none" }),
      submit("Ask"),
    ),
  );
}

/** @returns {ReturnType<typeof testToAsk>} */
function rollToAsk() {
  const rolls = (state.panels.modifiers?.tags ?? []).filter((tag) => !NOT_ASKED.includes(tag));
  const fields = h(
    "div.wide",
    {},
    field("Roll", "roll", {
      required: true,
      placeholder: fileGame() ? "2d6" : "dex save, perception, 2d6",
      list: "usual-rolls",
    }),
    h(
      "datalist",
      { id: "usual-rolls" },
      rolls.map((tag) => h("option", { value: tag.replaceAll("_", " ") })),
    ),
  );
  return { fields, hasDifficulty: true, wordsIn: ({ roll }) => roll };
}
