// Monsters, as the GM keeps them.

/** @import {Feature} from "../../core/registry.js" */
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { extra, showsMore } from "../more/shown.js";
import { monsterPanel } from "./panel.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "screen", order: 5, draw: extra(monsterPanel) },
    // A simple table comes for the numbers and the modifiers, so those stand first.
    { slot: "screen", order: 25, draw: () => !showsMore() && monsterPanel() },
  ],
  names: {
    monster: inTheFight,
    terms: inTheFight,
    npc: () => namesIn(state.panels.monsters?.monsters),
    reveal: () =>
      state.panels.monsters?.monsters.filter(({ hidden }) => hidden).map(({ kind }) => kind),
  },
};

function inTheFight() {
  return namesIn(state.panels.order?.entries.filter(({ kind }) => kind === "monster"));
}
