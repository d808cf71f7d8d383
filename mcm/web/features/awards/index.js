// What the GM gives the party: rests, experience and treasure.

/** @import {Feature} from "../../core/registry.js" */
import { can } from "../../core/commands.js";
import { fold } from "../../ui/controls.js";
import { fileGame } from "../games/game.js";
import { extra } from "../more/shown.js";
import { peopleChoice } from "../screen/people.js";
import { awardForm, spoils, spoilsPrompt } from "./awarding.js";
import { awardCard } from "./card.js";
import { restForm } from "./resting.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "screen", order: 42, draw: extra(rests) },
    { slot: "screen", order: 43, draw: extra(awards) },
    { slot: "prompts", order: 42, draw: spoilsPrompt },
  ],
  cards: { "info/award": awardCard },
};

const resting = peopleChoice("resting", "party");
const awarded = peopleChoice("awarded", "party");

function rests() {
  return can("*rest") && (fileGame()?.rests ?? true) && fold("Rests", false, restForm(resting));
}

function awards() {
  return can("*award") && fold("Awards", false, spoils(), awardForm(awarded));
}
