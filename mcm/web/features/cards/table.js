// The decks as everyone sees them: their piles, what lies face up, and who holds how many.

/** @import {DeckRow} from "../../protocol.js" */
import { lineButton } from "../../composer/buttons.js";
import { state } from "../../core/state.js";
import { counted } from "../../core/words.js";
import { button, note, section } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openNewDeck } from "./adding.js";
import { dealerButtons, moreForDealer } from "./dealer.js";
import { pile, spread } from "./faces.js";
import { handMark } from "./hand.js";

const MOST_CHIPS = 3;

export function deckSection() {
  const decks = state.panels.cards?.decks ?? [];
  const another = state.leader && button("Add a deck", openNewDeck);
  return decks.length > 0 && section("Cards", h("div.stack", {}, decks.map(deckBox), another));
}

export function drawChips() {
  const decks = state.panels.cards?.decks.filter(({ usable, left }) => usable && left) ?? [];
  return decks
    .slice(0, MOST_CHIPS)
    .map(({ name }) => lineButton(`Draw from ${name}`, `/draw ${handMark()} ${name}`));
}

/** @param {DeckRow} deck */
function deckBox(deck) {
  const { name, left, discards, table, hands, usable } = deck;
  const held = hands.map(
    ({ name, count, gone }) => `${name}${gone ? " (has left)" : ""}: ${counted(count, "card")}`,
  );
  const draw = left > 0 && lineButton("Draw", `/draw ${handMark()} ${name}`);
  return h(
    "div.deck",
    { role: "group", "aria-label": `Deck ${name}`, "data-key": name },
    h(
      "div.baize",
      {},
      h("h3", {}, name),
      h("div.piles", {}, pile(left, "to draw"), pile(discards, "discarded")),
      table.length > 0 && spread(table, "On the table"),
    ),
    held.length > 0 && note(held.join(" · ")),
    usable
      ? h("div.row", {}, draw, state.leader && dealerButtons(deck))
      : note("This deck is the main room's, so its cards can't move in a private thread."),
    usable && state.leader && moreForDealer(deck),
  );
}
