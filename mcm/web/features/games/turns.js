// The order of turns, in words and cards that fit the game.

import { h } from "../../ui/dom.js";
import { fileGame } from "./game.js";

/** @type {Record<string, string>} */
const SUITS = { clubs: "♣", diamonds: "♦", hearts: "♥", spades: "♠" };

const ROLLED = {
  own: "Roll initiative",
  rest: "Roll for the rest",
  anew: "Roll anew",
  due: "to roll",
};
const DEALT = { own: "Draw a card", rest: "Deal to the rest", anew: "Deal anew", due: "to draw" };
const PLACED = { own: "Join the fight", rest: "Bring in the rest", anew: "", due: "to join" };

/** For taking one's place, giving the others theirs, giving one again, and those who lack one. */
export function turnWords() {
  const game = fileGame();
  if (game?.turns === "cards") return DEALT;
  return !game || game.turn_dice ? ROLLED : PLACED;
}

/** @param {string} name Such as "10 of clubs", "queen of hearts" or "red joker". */
export function playingCard(name) {
  const [rank, suit] = name.split(" of ");
  const sign = suit ? `${parseInt(rank) || rank[0].toUpperCase()}${SUITS[suit]}\uFE0E` : "★";
  const words = { role: "img", "aria-label": name, title: name };
  return h(`b.place.playing-card.${/[♦♥]/.test(sign) ? "red" : ""}`, words, sign);
}
