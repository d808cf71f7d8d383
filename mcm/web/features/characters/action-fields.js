// The fields of an action's form. Each says when it is shown.

/** @import {Attributes, Child} from "../../ui/dom.js" */
/** @import {Values} from "./action-values.js" */
/** @import {Holder} from "./holder.js" */
import { state } from "../../core/state.js";
import { choice, field, fold, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { optional } from "../../ui/fields.js";
import { counterLabel, FILLED_BY, slotLevel } from "../counters/words.js";
import { savesOffered } from "../fight/deeds.js";
import { diceFields, MOST_TYPES, NEW_COUNTER, recharging } from "./action-values.js";
import { abilities, sheetRules } from "./rules.js";

/** @typedef {(values: Values) => unknown} Test */

/** @type {[string, string][]} */
const KINDS = [
  ["attack", "An attack"],
  ["save", "A save"],
  ["heal", "Healing"],
  ["effect", "An effect"],
  ["damage", "Damage only"],
  ["steps", "A multiattack"],
  ["words", "No numbers"],
];
/** What stands under "More", which starts open if there is any of it. */
const MORE = ["damage2", "hit.save", "times", "temp", "cost", "text", "ranged", "magical", "self"];
const ROLLS = {
  attack: "To attacks",
  damage: "To damage",
  save: "To saves",
  check: "To checks",
  ac: "To AC",
};

const DEALS = isOne("attack", "save", "damage");

/** @type {WeakMap<Element, Test>} */
const tests = new WeakMap();

/** @param {Test} test @param {Child[]} children */
function when(test, ...children) {
  const group = h("fieldset.when", {}, ...children);
  tests.set(group, test);
  return group;
}

/** @param {string[]} kinds @returns {Test} */
function isOne(...kinds) {
  return ({ kind }) => kinds.includes(kind);
}

/** What is hidden keeps what was typed in it, and is not sent. @param {HTMLFormElement} form */
export function showWhatApplies(form) {
  const controls = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  const values = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
  for (const group of form.querySelectorAll("fieldset"))
    if (tests.has(group)) group.hidden = group.disabled = !tests.get(group)?.(values);
  const usual = form.querySelector("[name=uses] option");
  if (usual)
    usual.textContent =
      values.kind !== "steps" && Number(values.level) ? "A spell slot" : "Nothing";
}

/** @param {Holder} holder @param {Values} old */
export function actionFields(holder, old) {
  const { text, box, pick, dice, dc } = controlsFor(old);
  const isUnset =
    holder.edit && !holder.isMonster && !holder.casting && !("spell_dc" in holder.stats);
  const hasAmount = isOne("attack", "save", "damage", "heal");
  return [
    text("Name", "name", old.level ? "fireball" : "longsword", {
      required: true,
      autofocus: !old.name,
    }),
    choice("Kind", "kind", KINDS, old.kind),
    when(isOne("attack"), text("Bonus to hit", "attack", "such as +5, or empty for the sheet's")),
    when(
      isOne("steps"),
      h(
        "div.wide",
        {},
        text("Its attacks, by name", "steps", "bite, claw, claw", { required: true }),
      ),
    ),
    when(isOne("heal"), text("Heals", "heal", "1d8+3")),
    when(isOne("save"), pick("Save", "save", [["", "Choose…"], ...savesOffered()]), dc("DC", "dc")),
    when(DEALS, dice("Damage", "damage")[0]),
    when(isOne("save"), box("Half damage on a save", "half")),
    when(({ kind }) => kind !== "steps", pick("Spell level", "level", levels())),
    pick("Spends", "uses", spendings(holder)),
    when(
      ({ uses }) => uses === NEW_COUNTER,
      field("Uses", "most", { type: "number", min: 1, value: 1, required: true }),
      choice("Filled by", "rest", FILLED_BY, "long"),
    ),
    when(
      (values) => hasAmount(values) && (Number(values.level) || old.higher),
      text("Each higher level adds", "higher", "1d6"),
    ),
    sheetRules().casts &&
      isUnset &&
      when(
        ({ kind, level, dc }) => level || (kind === "save" && !dc),
        pick("Casts with", "casting", [["", "Not set"], ...abilities()]),
      ),
    when((values) => hasAmount(values) || values.kind === "effect", effectFields(old)),
    moreFields(old),
  ];
}

/** @param {Values} old */
function moreFields(old) {
  const { text, box, pick, dice, dc } = controlsFor(old);
  return folded(
    "More",
    MORE.some((key) => old[key]),
    when(DEALS, dice("Damage", "damage").slice(1)),
    when(
      isOne("attack"),
      pick("A hit calls for", "hit.save", [["", "No save"], ...savesOffered()]),
      when(
        (values) => values["hit.save"],
        dc("The save's DC", "hit.dc"),
        dice("Further damage", "rider"),
        box("A save halves that", "hit.half"),
      ),
    ),
    when(isOne("attack", "damage"), text("Attacks at once", "times", "1", { type: "number" })),
    when(
      (values) => values.kind === "heal" || (DEALS(values) && old.temp),
      text("Temporary hit points", "temp", "1d4+4"),
    ),
    when(
      ({ uses }) => uses && !uses.startsWith("(recharge"),
      text("Cost", "cost", "1", { type: "number" }),
    ),
    when(
      ({ kind }) => kind !== "steps",
      when(({ kind }) => kind === "attack" || old.ranged, box("At range", "ranged")),
      when((values) => DEALS(values) || old.magical, box("Its damage is magical", "magical")),
      when(isOne("heal", "effect", "damage", "words"), box("Only on oneself", "self")),
      box("Needs concentration", "concentration"),
      when(({ level }) => level || old.repeats, box("It can strike again", "repeats")),
      when(({ higher }) => higher && old.per, text("Levels for each step", "per", "1")),
    ),
    h("div.wide", {}, text("Description", "text", "", { autocapitalize: "sentences" })),
  );
}

/** @param {Values} old */
function effectFields(old) {
  const { text, box, pick } = controlsFor(old);
  const { conditions = [], advantage } = state.panels.conditions ?? {};
  const others = Object.keys(old).flatMap((key) => key.match(/^on\.(.+)/)?.slice(1) ?? []);
  const rolls = {
    ...ROLLS,
    ...Object.fromEntries(
      others.filter((id) => !(id in ROLLS)).map((id) => [id, `To ${id.replaceAll("_", " ")}`]),
    ),
  };

  const group = folded(
    "Effect",
    Boolean(old.effect),
    text("Called", "effect", "blessed, or prone", { list: "conditions" }),
    h(
      "datalist",
      { id: "conditions" },
      conditions.map(({ name }) => h("option", { value: name })),
    ),
    text("Lasts", "for", "10 rounds"),
    pick("Or until", "until", [["", "—"], ["turn", "Next turn"], ...savesOffered()]),
    text("Bonus", "bonus", "1d4, or -2"),
    when(
      ({ bonus }) => bonus,
      h(
        "div.wide.ticks",
        { role: "group", "aria-label": "Where the bonus is added" },
        Object.entries(rolls).map(([id, label]) => box(label, `on.${id}`)),
      ),
    ),
    (advantage || old.adv) && text("Advantage on", "adv", "attacks"),
    (advantage || old.dis) && text("Disadvantage on", "dis", "checks"),
    text("Resists", "resist", "fire"),
    box("One roll uses it up", "once"),
  );
  group.classList.add("effect");
  return group;
}

/** @param {Values} old */
function controlsFor(old) {
  /** @param {string} label @param {string} name @param {string} placeholder @param {Attributes} [more] */
  const text = (label, name, placeholder, more = {}) =>
    field(label, name, { value: old[name], placeholder, ...more });
  /** @param {string} label @param {string} name */
  const box = (label, name) => tick(label, name, { checked: Boolean(old[name]) });
  /** @param {string} label @param {string} name @param {[string, string][]} options */
  const pick = (label, name, options) => optional(label, name, options, old[name]);
  /** A further row comes once the last has its type. @param {string} label @param {string} option */
  const dice = (label, option) =>
    Array.from({ length: MOST_TYPES }, (_, at) => {
      const [name, type] = diceFields(option, at);
      const words = at ? `${label} ${at + 1}` : label;
      const row = h(
        "div.wide.pair",
        {},
        text(words, name, at ? "if there is more" : "1d8+3"),
        pick(`Type of ${words.toLowerCase()}`, type, damageTypes()),
      );
      return at
        ? when((values) => values[name] || values[diceFields(option, at - 1)[1]], row)
        : row;
    });
  const hasDc = old.dc || state.panels.conditions?.saves.some(({ needs_dc }) => needs_dc);
  /** @param {string} label @param {string} name */
  const dc = (label, name) => hasDc && text(label, name, sheetRules().casts ? "the spell DC" : "");
  return { text, box, pick, dice, dc };
}

/** @param {string} title @param {boolean} isOpen @param {Child[]} children */
function folded(title, isOpen, ...children) {
  const details = fold(title, isOpen, h("div.fields", {}, ...children));
  details.classList.add("wide");
  return details;
}

/** @returns {[string, string][]} */
function damageTypes() {
  const types = state.panels.conditions?.damage_types ?? [];
  return [["", "None"], ...types.map((type) => /** @type {[string, string]} */ ([type, type]))];
}

/** @returns {[string, string][]} */
function levels() {
  const slots = [..."123456789"].map((n) => /** @type {[string, string]} */ ([n, `Level ${n}`]));
  return [["", "Not a spell"], ["0", "Cantrip"], ...slots];
}

/** @param {Holder} holder @returns {[string, string][]} */
function spendings({ counters, isEntry }) {
  const own = counters.filter(({ name, recharge }) => !slotLevel(name) && !recharge);
  return /** @type {[string, string][]} */ ([
    ["", "Nothing"],
    ...own.map(({ name }) => [name, counterLabel(name)]),
    ...(isEntry ? [] : [[NEW_COUNTER, "Its own uses"]]),
    ...[6, 5, 4].map((n) => [recharging(n), `Recharge ${n}${n < 6 ? "–6" : ""}`]),
  ]);
}
