// The turn order of a fight. A tap on a fighter opens what can be done to them.

/** @import {OrderPanel} from "../../protocol.js" */
/** @import {Fighter} from "./roster.js" */
import { state } from "../../core/state.js";
import { button, note, section } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { hasArmour } from "../games/game.js";
import { playingCard } from "../games/turns.js";
import { offerForTurns } from "../notices/index.js";
import { actOn } from "./fighter.js";
import { fighterNamed, isOut, titleOf } from "./roster.js";
import { badges, health } from "./standing.js";
import { stepButtons, stepsOf } from "./steps.js";

const SIDES = { party: "The party", monsters: "The other side" };

export function turnOrder() {
  const order = state.panels.order;
  if (!order) return null;
  const { active, entries, round, missing, out } = order;
  const present = active ? entries : entries.filter(({ hidden }) => !hidden);
  if (!active && !state.leader)
    return present.length > 0 && section("In sight", list(present, order));
  const { due, others } = stepsOf(order);
  const awaited = missing.map((name) => ({ ...fighterNamed(name), placed: false }));
  const hasAnyone =
    active || present.length > 0 || state.panels.modifiers?.party.some(isOwnCharacter);
  return section(
    "Turn order",
    note(active ? `Round ${round}` : "No fight is on."),
    state.leader && h("div.row", {}, stepButtons(due, active)),
    list([...present, ...awaited], order),
    active && out.length > 0 && h("div.row.left-out", {}, note("Left out:"), out.map(leftOut)),
    state.leader &&
      h(
        "div.row",
        {},
        hasAnyone && !state.sharing && button("Trap or ruling", () => actOn([])),
        stepButtons(others, false),
      ),
    !state.leader && offerForTurns(),
  );
}

/** Between fights, so that anyone can see who is hurt and tend them. */
export function theParty() {
  const order = state.panels.order;
  const known = order?.party?.filter(({ health, effects }) => health || effects.length) ?? [];
  return order && known.length > 0 && section("The party", list(known, order));
}

/** @param {{name: string, member: string}} row */
function isOwnCharacter({ name, member }) {
  return name !== member;
}

/** @param {string} name */
function leftOut(name) {
  return button(name, () => actOn(name), { class: "link" });
}

/** @param {Fighter[]} fighters @param {OrderPanel} order */
function list(fighters, { active, sides }) {
  const rows = fighters.flatMap((fighter, at) => {
    const { side } = fighter;
    const heading =
      sides &&
      side &&
      side !== fighters[at - 1]?.side &&
      h("li.label", { "data-key": `${at} ${side}` }, `${SIDES[side]}: ${sides[side]}`);
    return [heading || [], row(fighter, active && !sides)].flat();
  });
  return h("ol.list.order", {}, rows);
}

/** @param {Fighter} fighter @param {boolean} hasPlace */
function row(fighter, hasPlace) {
  const { name, character, owner, placed, initiative, current, done, hidden, ac, kind } = fighter;
  const player = character && character !== name ? name : owner;
  const content = [
    hasPlace &&
      (fighter.card
        ? playingCard(fighter.card)
        : h("b.place", {}, initiative ?? (placed ? "•" : "–"))),
    h(
      "span.grow",
      {},
      h(
        "span.who",
        {},
        h("bdi", {}, titleOf(fighter)),
        player && h("small", {}, ` ${player}`),
        done && h("small.done", {}, " ✓ done"),
      ),
      h(
        "span.who",
        {},
        health(fighter),
        ac != null &&
          hasArmour() &&
          !state.sharing &&
          h(`small.${kind === "monster" ? "hush" : ""}`, {}, ` AC ${ac}`),
      ),
      badges(fighter),
    ),
  ];
  return h(
    `li.${hidden ? "secret" : ""}.${isOut(fighter) ? "out" : ""}`,
    { "aria-current": Boolean(current || fighter.hidden_turn), "data-key": `=${name}` },
    button(content, () => actOn(name), { "aria-haspopup": "dialog" }),
  );
}
