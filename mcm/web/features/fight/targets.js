// Choosing whom a deed is aimed at. In a form's values, the choice is a list as commands take it.

/** @import {Child} from "../../ui/dom.js" */
/** @import {Fighter} from "./roster.js" */
import { button, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";
import { openDeed } from "./deeds.js";
import { isDown, roster, titleOf, typed } from "./roster.js";
import { effectsOn, effectTitle, health } from "./standing.js";

/**
 * @typedef {object} Aim
 * @property {string} [name] The field's, which is "targets" unless given.
 * @property {string} [legend]
 * @property {boolean} [many]
 * @property {"foes" | "friends" | "fallen"} [prefer] Who comes first. "fallen" is for healing.
 * @property {Fighter} [by] Whose foes and friends they are, if not the party's.
 * @property {string[]} [chosen] Names.
 * @property {boolean} [sends] A tap on one of them sends the form.
 * @property {(fighter: Fighter) => boolean} [only]
 */

/** The likely targets lie open, and all others are folded. @param {Aim} aim */
export function pickTargets(aim) {
  const { name = "targets", many = false, legend = many ? "Targets" : "Target", chosen = [] } = aim;
  const isChosen = (/** @type {Fighter} */ each) =>
    chosen.includes(each.name) || chosen.includes(titleOf(each));
  const everyone = roster().filter(aim.only ?? (() => true));
  const likely = everyone.filter((each) => isChosen(each) || isLikely(each, aim));
  if (aim.prefer === "fallen") likely.sort((first, second) => need(second) - need(first));
  const others = everyone.filter((each) => !likely.includes(each));
  /** @param {Fighter[]} fighters */
  const tiles = (fighters) =>
    h(
      "div.tiles",
      {},
      fighters.map((each) => tile(each, name, aim, isChosen(each))),
    );
  return h(
    "fieldset.targets.wide",
    { name: `${name} group`, "data-key": `${name} ${many}` },
    h("legend", {}, legend),
    many && likely.length > 2 && h("div.row.all", {}, shortcuts(likely)),
    everyone.length ? tiles(likely.length ? likely : others) : note("Nobody else is here."),
    likely.length > 0 &&
      others.length > 0 &&
      h("details", {}, h("summary", {}, "Someone else"), tiles(others)),
  );
}

/** @param {string | undefined} list The field's value. */
export function needTargets(list) {
  if (!list) throw new Refused("Choose at least one target.");
  return list;
}

/** For a choice that several forms share. @param {Element} picker */
export function chosenIn(picker) {
  const boxes = [...picker.querySelectorAll("input")].filter(({ checked }) => checked);
  return boxes.map(({ value }) => value).join(" ");
}

/** @param {Fighter} fighter @param {Aim} aim */
function isLikely(fighter, { prefer, by }) {
  const isMonster = fighter.kind === "monster";
  if (fighter.dead || (fighter.hidden && !by?.hidden) || (isMonster && isDown(fighter)))
    return false;
  const isFriend = isMonster === (by?.kind === "monster");
  return !prefer || isFriend !== (prefer === "foes");
}

/** @param {Fighter} fighter */
function need(fighter) {
  return isDown(fighter) ? 3 : ["hurt", "badly hurt"].indexOf(fighter.health ?? "") + 1;
}

/** @param {Fighter} fighter @param {string} name @param {Aim} aim @param {boolean} checked */
function tile(fighter, name, { many, sends }, checked) {
  const value = typed(fighter);
  const effects = effectsOn(fighter).map(effectTitle).join(", ");
  /** @type {Child} */
  const words = h(
    "span.grow",
    {},
    h("bdi", {}, titleOf(fighter)),
    " ",
    health(fighter),
    effects && h("small", {}, effects),
  );
  const classes = `tile.${fighter.hidden ? "secret" : ""}`;
  if (sends && !many) return h(`button.${classes}`, { name, value }, words);
  return h(
    `label.${classes}`,
    { "data-key": value },
    // With a handler it is not filled in again after a reload, when the name may mean another.
    h("input", { type: many ? "checkbox" : "radio", name, value, checked, onchange() {} }),
    words,
  );
}

/** One for each side among them. @param {Fighter[]} fighters */
function shortcuts(fighters) {
  const party = fighters.filter(({ kind }) => kind !== "monster");
  const monsters = fighters.filter(({ kind }) => kind === "monster");
  if (!party.length || !monsters.length) return tickAll("All", fighters);
  return [tickAll("Party", party), tickAll("Monsters", monsters)];
}

/** Or none, if all are ticked. @param {string} label @param {Fighter[]} fighters */
function tickAll(label, fighters) {
  const values = new Set(fighters.map(typed));
  /** @param {MouseEvent} event */
  function flip({ target }) {
    const picker = /** @type {Element} */ (target).closest("fieldset");
    const boxes = [...(picker?.querySelectorAll("input") ?? [])].filter((b) => values.has(b.value));
    const checked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = checked;
  }
  return button(label, flip, { class: "link" });
}

/** Ask whom an attack is for, which may be nobody.
 * @param {(values: Record<string, string>) => unknown} attack
 * @param {Child} [above] @param {Child} [below] Further fields. */
export function openAttack(attack, above, below) {
  const nobody = h("button", { name: "targets", value: "" }, "Nobody in particular");
  const targets = pickTargets({ sends: true, prefer: "foes" });
  openDeed("Attack whom?", attack, above, targets, below, nobody);
}
