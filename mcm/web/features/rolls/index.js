// Dice: the cards of rolls, the tray, and the buttons for a game's usual rolls.

/** @import {Feature} from "../../core/registry.js" */
/** @import {OrderPanel} from "../../protocol.js" */
import { lineButton, pressAsGiven } from "../../composer/buttons.js";
import { builtInName, commandOf } from "../../core/commands.js";
import { offered, under } from "../../core/registry.js";
import { state } from "../../core/state.js";
import { button } from "../../ui/controls.js";
import { fileGame } from "../games/game.js";
import { rollCard, rollLine } from "./card.js";
import { oddsChart } from "./odds.js";
import { startTray, tray, trayButton, trayLayer } from "./tray.js";

/** A phone shows only the first few buttons, so a game's long tail goes after one's own rolls. */
const FIRST_FEW = 2;

/** @type {Feature} */
export default {
  cards: { roll: (roll) => rollLine(roll) },
  answers: { dice: rollCard, odds: oddsChart },
  parts: [
    { slot: "tray", order: 10, draw: tray },
    { slot: "actions", order: 10, draw: trayButton },
    { slot: "actions", order: 30, draw: () => usualRolls(0, FIRST_FEW) },
    { slot: "actions", order: 60, draw: () => usualRolls(FIRST_FEW) },
    { slot: "actions", order: 70, draw: d20 },
  ],
  layers: [trayLayer],
  starts: [startTray],
};

/** @param {number} from @param {number} [to] */
function usualRolls(from, to) {
  const { actions, order } = state.panels;
  return (actions?.actions ?? []).slice(from, to).map(({ label, line }) => {
    const found = commandOf(line);
    const name = found ? `${builtInName(found.command)}${found.rest && " …"}` : "";
    // A fight's prompt asks a player for initiative when it is due.
    if (name === "/ri" && order?.active && isPrompted(order)) return null;
    const [instead] = under(offered("presses"), name);
    return button(
      label,
      () => (instead ? instead(found?.rest ? line : name) : pressAsGiven(line)),
      {
        title: line,
        "data-key": line,
      },
    );
  });
}

/** @param {OrderPanel} order */
function isPrompted({ entries, missing }) {
  return missing.includes(state.me) || entries.some(({ name }) => name === state.me);
}

function d20() {
  return !state.leader && !fileGame() && lineButton("d20", "/roll 1d20", { title: "/roll 1d20" });
}
