// What a fight is waiting for from this member, with the buttons that do it.

/** @import {FighterRow, MonsterRow, OrderPanel} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
import { lineButton, pressAsGiven } from "../../composer/buttons.js";
import { behindScreen, state } from "../../core/state.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { rollWith } from "../actions/by-hand.js";
import { actionButtons } from "../actions/lists.js";
import { fileGame } from "../games/game.js";
import { turnWords } from "../games/turns.js";
import { actOn } from "./fighter.js";
import {
  fighterNamed,
  hasTheTurn,
  isDown,
  isOut,
  monsterOf,
  monstersInSight,
  sheetOf,
  titleOf,
} from "./roster.js";
import { deathSaves } from "./standing.js";
import { stepButtons, stepsOf } from "./steps.js";

/** A roll that a leader has asked for has a prompt of its own. @type {Record<string, string>} */
const ROLLS = { initiative: "Roll initiative", death_save: "Roll a death save" };
const MOST_NAMES = 3;

export function fightPrompt() {
  const { order } = state.panels;
  if (!order) return null;
  if (!order.active)
    return state.leader ? monstersInSight().length > 0 && opening(order) : aftermath(order);
  const debts = owed(order);
  const acting = order.entries.filter((each) => each.current && !each.done);
  const isMine = order.your_turn && (!state.leader || acting.some(({ yours }) => yours));
  const steps = state.leader ? stepsOf(order).due : [];
  const rows = [...debts.map(debtRow), ...ownRows(acting), ...monsterRows(order)];
  const hasRoom = !state.leader && !order.your_turn && debts[0]?.fighter.name === state.me;
  const beside = hasRoom && rows.shift();
  const done = lineButton("Done", `/done at=${order.at}`, {
    class: debts.length ? null : "primary",
  });
  // Leaders end a turn for all, unless players are acting alongside their monsters.
  const isShared = state.leader && acting.some(({ kind, yours }) => kind === "player" && !yours);
  return h(
    `div.prompt.fight.${order.your_turn || debts.length ? "calling" : ""}`,
    {},
    h(
      "div.now",
      {},
      h(
        "p.grow",
        {},
        h("span.label", {}, `Round ${order.round}`),
        " ",
        h("b", {}, news(order, isMine)),
      ),
      beside,
      order.your_turn && (!state.leader || isShared) && done,
      stepButtons(steps, order.phase !== "turn" || !isShared || steps.length > 1),
    ),
    rows,
  );
}

/** @param {OrderPanel} order */
function opening(order) {
  const words = h("p.grow", {}, h("span.label", {}, "In sight"), " ", listed(monstersInSight()));
  return h("div.prompt.fight", {}, h("div.now", {}, words, stepButtons(stepsOf(order).due, false)));
}

/** The dying go on rolling once the fight is over. @param {OrderPanel} order */
function aftermath({ party = [] }) {
  const fighter = party.find(({ yours, life }) => yours && life === "dying");
  if (!fighter) return null;
  const words = h("p.grow", {}, h("b", {}, `${titleOf(fighter)} is dying`));
  const save = debtRow({ kind: "death_save", line: "/deathsave", fighter });
  return h("div.prompt.fight.calling", {}, h("div.now", {}, words), save);
}

/** @param {OrderPanel} order @param {boolean} isMine */
function news({ phase, entries, missing }, isMine) {
  if (phase === "ready") {
    if (!state.leader) return "The GM begins";
    return entries.some((each) => !each.hidden && !isOut(each))
      ? "Ready"
      : "Nobody in sight can act";
  }
  if (phase === "initiative") {
    const late = entries.filter((each) => each.kind === "player" && !each.placed && !each.dead);
    const awaited = [...late, ...missing.map(fighterNamed)];
    if (!state.leader || !awaited.length) return "Initiative";
    return `${awaited.length > 1 ? awaited.length : titleOf(awaited[0])} ${turnWords().due}`;
  }
  const acting = entries.filter((each) => each.current && !each.done);
  if (isMine) return "Your turn";
  return acting.length ? `${listed(acting)} to act` : "The turn is over";
}

/** @param {{name: string}[]} fighters */
function listed(fighters) {
  const names = fighters.map(titleOf);
  if (names.length > MOST_NAMES) return `${names[0]} and ${names.length - 1} more`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}

/** The rolls that one's own fighters owe. @param {OrderPanel} order */
function owed({ entries, missing, sides, phase }) {
  if (state.sharing) return [];
  const debts = entries
    .filter(({ yours }) => yours)
    .flatMap((fighter) => (fighter.owed ?? []).map((debt) => ({ ...debt, fighter })))
    .filter(({ kind }) => Object.hasOwn(ROLLS, kind));
  const joining = {
    kind: sides ? "join" : "initiative",
    line: "/ri",
    fighter: fighterNamed(state.me),
  };
  return phase !== "none" && missing.includes(state.me) ? [joining, ...debts] : debts;
}

/** @param {ReturnType<typeof owed>[number]} debt */
function debtRow({ kind, line, fighter }) {
  const words = kind === "initiative" ? turnWords().own : (ROLLS[kind] ?? "Join the fight");
  const label = fighter.name === state.me ? words : `${words} for ${titleOf(fighter)}`;
  const aided = () => rollWith([{ label, line }], { signed: kind === "death_save" });
  return h(
    "div.deeds",
    { "data-key": `${kind} ${fighter.name}` },
    button(label, () => pressAsGiven(line), { class: "primary" }),
    kind === "initiative" &&
      fileGame()?.turns === "cards" &&
      button("Best of two", () => pressAsGiven(`${line} adv`)),
    kind !== "join" &&
      !fileGame() &&
      button("±", aided, { class: "with", "aria-label": `${label} with…` }),
    kind === "death_save" && deathSaves(fighter),
  );
}

/** @param {FighterRow[]} acting */
function ownRows(acting) {
  const own = acting.filter((each) => each.yours && !isDown(each));
  return own.map((fighter) => {
    const sheet = sheetOf(fighter);
    const isNamed = own.length > 1 || fighter.name !== state.me;
    const buttons = sheet ? actionButtons([sheet]) : [];
    return buttons.length > 0 && deedRow(fighter.name, isNamed && titleOf(fighter), buttons);
  });
}

/** Like monsters share a row, and act together. @param {OrderPanel} order */
function monsterRows({ entries }) {
  if (!behindScreen()) return [];
  const acting = entries.filter(hasTheTurn);
  /** @type {Map<string, MonsterRow[]>} */
  const packs = new Map();
  for (const monster of acting.filter((each) => !isDown(each)).flatMap((e) => monsterOf(e) ?? [])) {
    const key = `${monster.like} ${monster.hidden}`;
    packs.set(key, [...(packs.get(key) ?? []), monster]);
  }
  return [...packs].map(([key, pack]) => {
    const [{ name, kind, hidden }] = pack;
    const title = pack.length > 1 ? kind : name;
    const unseen = button([icon("veil"), title], () => actOn(name), { class: "bare hush" });
    return deedRow(key, hidden ? unseen : packs.size > 1 && title, actionButtons(pack));
  });
}

/** @param {string} key @param {Child} whose @param {Child} buttons */
function deedRow(key, whose, buttons) {
  return h("div.deeds", { "data-key": key }, whose && h("span.whose", {}, whose), buttons);
}

export function fightCalls() {
  const { order } = state.panels;
  if (!order) return [];
  const turn = { key: `turn ${order.round} ${order.current}`, words: "Your turn" };
  const rolls = owed(order)
    .filter(({ kind }) => kind === "initiative")
    .map(() => ({ key: `initiative ${order.round}`, words: "Your roll" }));
  return [...(order.your_turn ? [turn] : []), ...rolls.slice(0, 1)];
}
