// What a leader does with a deck.

/** @import {DeckRow, PeekReply} from "../../protocol.js" */
import { lineButton } from "../../composer/buttons.js";
import { isLeader, memberNames } from "../../core/names.js";
import { behindScreen, state } from "../../core/state.js";
import { confirmLine, run, runAndShow } from "../../net/acts.js";
import { button, choice, field, fold, submit, tick } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";
import { cardsOf, spread } from "./faces.js";

const UNSEALING =
  "Everyone can then check that no card was stacked, and work out every hand so far and the " +
  "names of all the cards. This can't be undone.";

/** @param {DeckRow} deck */
export function dealerButtons(deck) {
  const { name, at, left, table, discards } = deck;
  const isSpent = !left && discards + table.length > 0;
  return [
    left > 0 && button("Deal…", () => openDeal(deck)),
    left > 0 && lineButton("Turn a card", `*deck turn at=${at} ${name}`),
    table.length > 0 && lineButton("Clear the table", `*deck sweep at=${at} ${name}`),
    isSpent && lineButton("Reshuffle", `*deck shuffle at=${at} ${name}`, { class: "primary" }),
  ];
}

/** @param {DeckRow} deck */
export function moreForDealer(deck) {
  const { name, at, hands } = deck;
  /** @param {string} title @param {string} warning @param {string} verb */
  const asking = (title, warning, verb) =>
    button(title, () => confirmLine(title, warning, `*deck ${verb} at=${at} ${name}`));
  return fold(
    "Shuffle, peek and more",
    false,
    h(
      "div.row",
      {},
      lineButton("Shuffle in the discards", `*deck shuffle at=${at} ${name} discards`),
      lineButton("Shuffle all but the hands", `*deck shuffle at=${at} ${name}`),
      lineButton("Gather all and shuffle", `*deck recall at=${at} ${name}`),
      hands.map((hand) =>
        lineButton(`Discard ${hand.name}'s hand`, `*deck recall at=${at} ${name} @${hand.name}`),
      ),
      behindScreen() && button("Peek…", () => openPeek(deck)),
      asking("Unseal", `${UNSEALING} The hands are taken back, and all is shuffled.`, "unseal"),
      asking("Remove", `The deck ${name} goes, with the hands that are out.`, "remove"),
    ),
  );
}

/** For decks that have been removed. */
export function unsealButtons() {
  return (state.panels.cards?.removed ?? []).map((name) =>
    button(`Unseal ${name}`, () => confirmLine("Unseal", UNSEALING, `*deck unseal ${name}`)),
  );
}

/** @param {DeckRow} deck */
function openDeal({ name, left }) {
  /** @param {Record<string, string>} values */
  function deal({ to, count }) {
    if (!to) throw new Refused("Choose at least one.");
    const { at } = state.panels.cards?.decks.find((deck) => deck.name === name) ?? {};
    return runAndShow(`*deck deal at=${at} ${name} ${to.replaceAll(" ", ", ")} ${count}`);
  }
  openForm(
    `Deal from ${name}`,
    "Deal",
    deal,
    field("Cards each", "count", { type: "number", min: 1, max: left, value: 1, required: true }),
    h(
      "div.wide",
      { role: "group", "aria-label": "To whom" },
      memberNames().map((who) => tick(who, "to", { value: `@${who}`, checked: !isLeader(who) })),
    ),
    submit("Deal"),
  );
}

/** @param {DeckRow} deck */
function openPeek({ name, hands }) {
  /** @param {Record<string, string>} values */
  async function peek({ what }) {
    const { data } = await run(`*deck peek ${name} ${what}`);
    const cards = spread(cardsOf(/** @type {PeekReply} */ (data)), "What you see");
    if (behindScreen()) openDialog("Only you see these", cards);
  }
  /** @type {[string, string][]} */
  const tops = [1, 2, 3, 5, 10].map((n) => [`${n}`, n > 1 ? `The top ${n} cards` : "The top card"]);
  /** @type {[string, string][]} */
  const held = hands.map((hand) => [`@${hand.name}`, `${hand.name}'s hand`]);
  openForm(
    `Peek at ${name}`,
    "Peek",
    peek,
    choice("Look at", "what", [...tops, ...held]),
    h("p.note.wide", {}, "Everyone is told that you looked, and where."),
    submit("Peek"),
  );
}
