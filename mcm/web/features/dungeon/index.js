// Exploring: the clock, lights, wandering monsters, morale and reactions.

/** @import {Feature} from "../../core/registry.js" */
import { state } from "../../core/state.js";
import { fold } from "../../ui/controls.js";
import { fileGame } from "../games/game.js";
import { showsMore } from "../more/shown.js";
import { lightCard, reminderCard, wanderingCard } from "./cards.js";
import { clockChips, clockFace, moreTime, timeSection } from "./clock.js";
import { lightsForLeader, ownLights } from "./lights.js";
import { moraleFold, moralePrompt } from "./morale.js";
import { reactionFold } from "./reaction.js";
import { wanderingFold } from "./wandering.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "screen", order: 45, draw: exploring },
    { slot: "table", order: 15, draw: timeSection },
    { slot: "sheet", order: 85, draw: ownLights },
    { slot: "actions", order: 16, draw: clockChips },
    { slot: "prompts", order: 40, draw: moralePrompt },
  ],
  cards: {
    "secret/wandering": wanderingCard,
    "secret/reminder": reminderCard,
    "info/light": lightCard,
  },
  faces: {
    morale: ({ holds }) => ({
      figure: holds ? "Holds" : "Breaks",
      tone: holds ? "good" : "bad",
      sides: 6,
    }),
  },
};

/** A game from a file has none of the old school's rules for monsters. */
function exploring() {
  const { clock } = state.panels;
  if (!clock || !(showsMore() || clock.running)) return null;
  return fold(
    "Exploring",
    clock.running,
    clockFace(clock),
    moreTime(clock),
    lightsForLeader(clock),
    (!fileGame() || clock.wandering) && wanderingFold(clock),
    !fileGame() && [reactionFold(), moraleFold()],
  );
}
