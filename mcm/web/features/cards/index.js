// Decks of cards: one's hand, the table, and the dealer's controls.

/** @import {Feature} from "../../core/registry.js" */
import { can } from "../../core/commands.js";
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { button, fold, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openNewClock } from "../clocks/adding.js";
import { showsMore } from "../more/shown.js";
import { openNewDeck } from "./adding.js";
import { unsealButtons } from "./dealer.js";
import { ownHand } from "./hand.js";
import { moveLine, unsealLine } from "./lines.js";
import { deckSection, drawChips } from "./table.js";

/** @type {Feature} */
export default {
  parts: [
    { slot: "prompts", order: 80, draw: ownHand },
    { slot: "actions", order: 17, draw: drawChips },
    { slot: "table", order: 13, draw: deckSection },
    { slot: "screen", order: 47, draw: starting },
  ],
  cards: { "info/cards": moveLine, "info/deck-unseal": unsealLine },
  names: {
    deck: () => namesIn(state.panels.cards?.decks),
    card: () => (state.sharing ? [] : state.panels.cards?.hand.map(({ typed }) => typed)),
  },
};

function starting() {
  if (!can("*deck add") || !(showsMore() || state.panels.cards?.decks.length)) return null;
  return fold(
    "Cards and clocks",
    false,
    note("Once added, they are in the Table tab."),
    h(
      "div.row",
      {},
      button("Add a deck", openNewDeck),
      button("Add a clock", openNewClock),
      unsealButtons(),
    ),
  );
}
