// The dice tray: tap dice to build a roll, or type one.

import { can } from "../../core/commands.js";
import { inBrowser, inTab } from "../../core/saved.js";
import { cell, state, watch } from "../../core/state.js";
import { widestSight } from "../../core/threads.js";
import { adjustment } from "../../core/words.js";
import { toLatest } from "../../log/view.js";
import { runInTurn } from "../../net/acts.js";
import { showAnswer } from "../../net/send.js";
import { layersChanged } from "../../ui/back.js";
import { button, choice, field, iconButton, submit } from "../../ui/controls.js";
import { byId, h } from "../../ui/dom.js";
import { form, formChanged, markForm } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { catching, Refused } from "../../ui/refusals.js";
import { aimDice } from "../actions/by-hand.js";
import { monstersInSight } from "../fight/roster.js";
import { dieShape } from "./dice.js";

const SIDES = [4, 6, 8, 10, 12, 20, 100];
const IN_RUNS = { "data-repeats": true };

/** Who sees a roll that is kept from the others, by its command. @type {Record<string, string>} */
const SIGHTS = {
  "/gmroll": "The GM and me",
  "/blindroll": "The GM only",
  "*roll": "Leaders only",
};

const isOpen = cell(false);
/** The dice that lay in the tray when it was closed, and whose and where it was. */
let left = { dice: "", place: "" };

export const trayLayer = { isOpen: isOpen.get, close: () => setTray(false) };

export function startTray() {
  watch(["room", "thread", "sharing", "leader"], trayLayer.close);
  byId("tray").onkeydown = (event) => {
    if (event.key !== "Escape") return;
    setTray(false);
    byId("tray-button").focus();
  };
}

export function trayButton() {
  return button([icon("die"), "Dice"], () => setTray(!isOpen.get()), {
    id: "tray-button",
    class: "felt",
    "aria-expanded": isOpen.get(),
    "aria-controls": "tray",
  });
}

/** @param {boolean} open */
function setTray(open) {
  const place = `${state.me} ${state.room} ${state.thread} ${state.sharing}`;
  if (isOpen.get()) left.dice = input().value;
  if (place !== left.place) left = { dice: "", place };
  isOpen.set(open);
  layersChanged();
}

/** The choice for this room, or else the latest. Another tab's never overrides this tab's.
 * @returns {string} */
function chosenSight() {
  const saved = sightNames()
    .flatMap((name) => [inTab.get(name), inBrowser.get(name)])
    .find((each) => each === "/roll" || Object.hasOwn(SIGHTS, each));
  if (!saved || saved === "/roll") return "/roll";
  // After a change of role, a roll that was kept from the room still is.
  return state.leader ? "*roll" : saved === "*roll" ? "/gmroll" : saved;
}

/** @param {string} sight */
function chooseSight(sight) {
  for (const name of sightNames()) for (const shelf of [inTab, inBrowser]) shelf.set(name, sight);
}

function sightNames() {
  return [`sight.${state.me}.${state.room}`, `sight.${state.me}`];
}

export function tray() {
  if (!isOpen.get()) return null;
  const chosen = chosenSight();
  const commands = state.leader ? ["/roll", "*roll"] : ["/roll", "/gmroll", "/blindroll"];
  /** @type {[string, string][]} */
  const sights = commands
    .filter((command) => command === chosen || can(command))
    .map((command) => [command, SIGHTS[command] ?? widestSight()]);
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    chooseSight(target.value);
  const dice = SIDES.map((sides) =>
    button(dieShape(sides, `d${sides}`), () => change((now) => withDie(now, sides)), {
      "aria-label": `Add a d${sides}`,
      ...IN_RUNS,
    }),
  );
  return h(
    "div.tray.felt",
    {},
    h("div.dice", {}, dice),
    form(
      "Dice tray",
      ({ dice, sight }) => run(`${sight} ${dice}`),
      field("Dice", "dice", {
        id: "tray-dice",
        placeholder: "Tap dice, or 4d6kh3",
        required: true,
        value: left.dice,
      }),
      iconButton("minus", "Subtract one", () => change((now) => withBonus(now, -1)), IN_RUNS),
      iconButton("plus", "Add one", () => change((now) => withBonus(now, 1)), IN_RUNS),
      iconButton("close", "Empty the tray", () => change(() => "")),
      choice("Seen by", "sight", sights, chosen, { onchange }),
      button("Odds", () => input().reportValidity() && run(`/odds ${input().value}`)),
      submit("Roll"),
    ),
    fightButtons(),
  );
}

/** Advantage in a game that has it, and targets while there is a fight. */
function fightButtons() {
  const { conditions, order } = state.panels;
  /** @param {string} label @param {"kh1" | "kl1"} keep */
  const edge = (label, keep) => button(label, () => change((now) => withEdge(now, keep)));
  const buttons = [
    conditions?.advantage && [edge("Advantage", "kh1"), edge("Disadvantage", "kl1")],
    (order?.active || monstersInSight().length > 0) && button("Target…", aim),
  ];
  return buttons.some(Boolean) && h("div.row", {}, buttons);
}

function aim() {
  if (chosenSight() !== "/roll")
    throw new Refused(`Everyone sees damage and healing. Set “Seen by” to ${widestSight()} first.`);
  if (input().reportValidity()) aimDice(input().value.trim());
}

/** The dice stay in the tray, and the next roll need not wait for this one's answer.
 * @param {string} line */
function run(line) {
  toLatest();
  usedUp = true;
  const element = trayForm();
  catching(
    async () => showAnswer(await runInTurn(line, {}, "dice")),
    (refusal) => markForm(element, refusal, () => insist(element, refusal)),
  );
}

/** For a roll that was held back. @param {HTMLFormElement} element @param {Refused} refusal */
function insist(element, refusal) {
  formChanged(element);
  return refusal.insist?.();
}

/** After a roll, the next die that is tapped starts a new one. */
let usedUp = false;

function input() {
  return /** @type {HTMLInputElement} */ (byId("tray-dice"));
}

function trayForm() {
  return /** @type {HTMLFormElement} */ (input().form);
}

/** @param {(dice: string) => string} edit */
function change(edit) {
  input().value = edit(input().value.trim());
  usedUp = false;
  formChanged(trayForm());
}

/** @param {string} dice @param {number} sides */
function withDie(dice, sides) {
  if (usedUp) return `1d${sides}`;
  const same = new RegExp(`(^|\\+)(\\d*)d${sides}(?=$|[+-])`);
  if (same.test(dice))
    return dice.replace(same, (_, plus, count) => `${plus}${Number(count || 1) + 1}d${sides}`);
  const [start, bonus] = splitBonus(dice);
  return `${start}${start && "+"}1d${sides}${adjustment(bonus)}`;
}

/** The first d20 is rolled twice, or once again if it was so already.
 * @param {string} dice @param {"kh1" | "kl1"} keep */
function withEdge(dice, keep) {
  const d20 = /(?<=^|[+ ])(?:1?d20|2d20k[hl]1)(?=$|[-+ ])/i;
  const twice = `2d20${keep}`;
  if (d20.test(dice)) return dice.replace(d20, (now) => (now === twice ? "1d20" : twice));
  return usedUp || !dice ? twice : `${twice}${/^[-+]/.test(dice) ? "" : "+"}${dice}`;
}

/** @param {string} dice @param {number} step */
function withBonus(dice, step) {
  const [start, bonus] = splitBonus(dice);
  return start + adjustment(bonus + step);
}

/** @param {string} dice @returns {[string, number]} */
function splitBonus(dice) {
  const [bonus = ""] = dice.match(/[+-]\d+$/) ?? [];
  return [dice.slice(0, dice.length - bonus.length), Number(bonus)];
}
