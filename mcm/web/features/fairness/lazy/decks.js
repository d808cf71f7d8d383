// Checks an export's cards against the keys of their shuffles. docs/building/verifier.md gives the steps.

/** @import {CardMoveData, DeckUnsealData} from "../../../protocol.js" */
/** @import {Logged} from "./reading.js" */
import { isSame, MARK_DIGITS } from "../prints.js";
import { fromHex, hmac, toHex, utf8 } from "../sha256.js";
import { hashOf, sealedDice } from "./sealed.js";

/**
 * One deck, from its first shuffle to its unsealing.
 * @typedef {object} Run
 * @property {string} deck
 * @property {Logged[]} moves
 * @property {Logged[]} unsealings
 * @property {"matched" | "sealed" | "partial"} [standing] It is `partial` if a private thread
 *   keeps some of it back. One with a fault has none.
 * @property {{why: string, event: Logged}} [fault]
 *
 * @typedef {{stock: number[], discards: number[], table: number[], hands: Map<string, number[]>}}
 *   Piles
 * @typedef {{names: string[], keys: string[], hidden: Record<string, number[]>, after: Piles[]}}
 *   Replay
 */

class Fault extends Error {}

/** @param {Logged[]} events @returns {Generator<number, Run[]>} */
export function* checkedRuns(events) {
  /** @type {Map<string, Run>} */
  const runs = new Map();
  for (const event of events) {
    const { kind, run: id, deck } = event.data ?? {};
    if (event.type !== "info" || (kind !== "cards" && kind !== "deck-unseal")) continue;
    const run = runs.get(id) ?? { deck: String(deck).slice(0, 64), moves: [], unsealings: [] };
    runs.set(id, run);
    (kind === "cards" ? run.moves : run.unsealings).push(event);
  }
  for (const run of runs.values()) {
    let event = run.moves[0];
    try {
      for (event of steps(run)) yield 1;
    } catch (error) {
      const damaged = "Its data, or what was published about it, is damaged.";
      run.fault = { event, why: error instanceof Fault ? error.message : damaged };
    }
  }
  return [...runs.values()];
}

/** Yields each event before it is checked. @param {Run} run */
function* steps(run) {
  const { moves, unsealings } = run;
  const events = [...moves, ...unsealings];
  const isWalled = events.some((event) => event.private && event.thread);
  for (const [at, event] of events.entries()) {
    yield event;
    const stated = at < moves.length ? event.data.n : event.data.count + 1;
    if (isWalled && Number.isFinite(stated) && stated > at + 1) {
      run.standing = "partial";
      return;
    }
    const isInOrder = stated === at + 1 && event.id > (events[at - 1]?.id ?? 0);
    need(isInOrder, "A move of this deck is missing, doubled or out of order.");
  }
  if (unsealings.length) {
    /** @type {DeckUnsealData} */
    const { names, keys, hidden } = unsealings[0].data;
    const stock = names.map((name) => names.indexOf(name));
    const after = [{ stock, discards: [], table: [], hands: new Map() }];
    const replay = { names, keys: [...keys], hidden, after };
    for (const event of moves) {
      yield event;
      follow(replay, event.data, event.text);
    }
  }
  run.standing = unsealings.length ? "matched" : "sealed";
}

/** @param {unknown} holds @param {string} otherwise */
function need(holds, otherwise) {
  if (!holds) throw new Fault(otherwise);
}

/** @param {Replay} replay @param {CardMoveData} data @param {string} text */
function follow(replay, data, text) {
  const { n, move, cards, count = 0, left, who, to, hash } = data;
  need(n > 1 || move === "shuffle", "The deck was not shuffled first.");
  const [piles, moved] = made(replay, data, replay.after[n - 1]);
  if (cards !== undefined || move === "turn" || move === "play") {
    const due = moved.map((card) => replay.names[card]);
    need(isSame(cards, due), `The shuffle gives ${due.join(", ")}.`);
  }
  need(count === moved.length && left === piles.stock.length, "Its count of cards is wrong.");
  const told = [...(cards ?? []), who, to, hash];
  need(
    told.every((each) => each === undefined || text.includes(each)),
    "Its words were changed.",
  );
  replay.after.push(piles);
}

/** The piles after a move, and the cards that it moved.
 * @param {Replay} replay @param {CardMoveData} data @param {Piles} piles
 * @returns {[Piles, number[]]} */
function made(replay, data, piles) {
  const { move, who = "", count = 0, step = 0 } = data;
  const { stock, table, discards } = piles;
  const [hand, top] = [piles.hands.get(who) ?? [], stock.slice(0, count)];
  switch (move) {
    case "shuffle": {
      const mixed = shuffled(replay, data, piles);
      return [mixed, mixed.stock];
    }
    case "deal":
    case "draw":
      return [{ ...holding(piles, who, [...hand, ...top]), stock: stock.slice(count) }, top];
    case "turn":
      return [{ ...piles, stock: stock.slice(count), table: [...table, ...top] }, top];
    case "play":
    case "discard":
    case "pass":
      return fromHand(replay, data, piles);
    case "recall":
      return [{ ...holding(piles, who, []), discards: [...discards, ...hand] }, hand];
    case "sweep":
      return [{ ...piles, table: [], discards: [...discards, ...table] }, table];
    case "peek":
      return [piles, who ? hand : top];
    case "undo":
      need(step > 0 && step < data.n, "It goes back to no earlier move.");
      return [replay.after[step], []];
    case "remove":
      return [piles, []];
  }
}

/** @param {Piles} piles @param {string} who @param {number[]} cards */
function holding(piles, who, cards) {
  return { ...piles, hands: new Map(piles.hands).set(who, cards) };
}

/** @param {Replay} replay @param {CardMoveData} data @param {Piles} before @returns {Piles} */
function shuffled({ keys, names }, { n, run, hash, listed, gathers = [] }, before) {
  const key = keys.shift() ?? "";
  const isSealed = /^[0-9a-f]{64}$/.test(key) && hashOf(key) === hash;
  need(isSealed, "The published key is not the one that was sealed.");
  if (n === 1) {
    const digest = toHex(hmac(fromHex(key), utf8(["cards", ...names].join("\n"))));
    const isListed = run === hash?.slice(0, MARK_DIGITS) && listed === digest;
    need(isListed, "The published list of cards is not the one that was sealed.");
  }
  const piles = { ...before };
  const cards = [...piles.stock];
  for (const pile of /** @type {const} */ (["discards", "table"]))
    if (gathers.includes(pile)) {
      cards.push(...piles[pile]);
      piles[pile] = [];
    }
  if (gathers.includes("hands")) {
    cards.push(...[...piles.hands.values()].flat());
    piles.hands = new Map();
  }
  const draw = sealedDice(key, 1, "shuffle");
  cards.sort((first, second) => first - second);
  piles.stock = [];
  while (cards.length) piles.stock.push(...cards.splice(draw(cards.length) - 1, 1));
  return piles;
}

/** @param {Replay} replay @param {CardMoveData} data @param {Piles} before
 * @returns {[Piles, number[]]} */
function fromHand({ names, hidden }, { n, move, who = "", to = "", cards: shown = [] }, before) {
  const cards = move === "play" ? shown.map((name) => names.indexOf(name)) : hidden[n];
  const rest = [...(before.hands.get(who) ?? [])];
  for (const card of cards) {
    need(rest.includes(card), `${who} did not hold that card.`);
    rest.splice(rest.indexOf(card), 1);
  }
  const piles = holding(before, who, rest);
  if (move === "pass")
    return [holding(piles, to, [...(piles.hands.get(to) ?? []), ...cards]), cards];
  const pile = move === "play" ? "table" : "discards";
  return [{ ...piles, [pile]: [...piles[pile], ...cards] }, cards];
}
