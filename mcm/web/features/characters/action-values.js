// Between an action's notation and the fields of its form.

import { arg, Refused } from "../../ui/refusals.js";

/** @typedef {Record<string, string>} Values */

export const MOST_TYPES = 5;
export const NEW_COUNTER = "(new)";
const RECHARGE = /^\(recharge (\d)\)$/;

const OPTION = /(\w+)(?:=(?:"([^"]*)"|(\S+)))?/g;
const TYPED_DICE = /\+?([^[]+)(?:\[([^\]]*)\])?/g;
const UNITS = { s: "second", m: "minute", h: "hour" };
/** Fields that are options of the same name, and those of them that are ticks. */
const AS_THEY_ARE = [
  "save",
  "dc",
  "heal",
  "temp",
  "steps",
  "times",
  "level",
  "higher",
  "per",
  "cost",
  "text",
];
const OF_THE_EFFECT = ["effect", "bonus", "adv", "dis", "resist", "for", "until"];
const OF_THE_SAVE = ["save", "dc", "half"];
const TICKS = ["half", "ranged", "magical", "self", "concentration", "repeats", "once"];

/** The choice under "Spends" for an action that recharges. @param {string | number} least */
export function recharging(least) {
  return `(recharge ${least})`;
}

/** @param {string} notation @returns {Values} */
export function valuesOf(notation) {
  const options = Object.fromEntries(
    [...notation.matchAll(OPTION)].map(([, name, spaced, word]) => [name, spaced ?? word ?? "on"]),
  );
  const { attack, uses = "", recharge, rounds, on = "" } = options;
  const slot = !options.level && uses.match(/^slot(\d)$/)?.[1];
  const [, count, unit] = options.for?.match(/^(\d+)(.)$/) ?? [];
  // After a hit, the save has fields of its own.
  const saving = OF_THE_SAVE.map((key) => [attack ? `hit.${key}` : key, options[key]]);
  for (const key of OF_THE_SAVE) if (attack) delete options[key];
  return {
    ...options,
    ...Object.fromEntries(saving),
    ...diceIn("damage", options.damage),
    ...diceIn("rider", options.rider),
    ...Object.fromEntries(on.split(",").flatMap((roll) => (roll ? [[`on.${roll}`, "on"]] : []))),
    ...(slot && !options.cost ? { level: slot, uses: "" } : { uses }),
    ...(recharge && { uses: recharging(recharge) }),
    kind: kindOf(options),
    attack: attack === "on" ? "" : (attack ?? ""),
    for: duration(rounds ?? count, rounds ? "round" : Reflect.get(UNITS, unit ?? "")),
  };
}

/** @param {Values} options */
function kindOf(options) {
  if (options.temp && !options.attack && !options.save && !options.damage) return "heal";
  const kinds = ["steps", "attack", "save", "heal", "damage", "effect"];
  return kinds.find((kind) => kind in options) ?? "words";
}

/** @param {string | undefined} count @param {string} unit */
function duration(count, unit) {
  return count ? `${count} ${unit}${count === "1" ? "" : "s"}` : "";
}

/** The names of the fields for some dice and their type. @param {string} option @param {number} at */
export function diceFields(option, at) {
  const dice = at ? `${option}${at + 1}` : option;
  return [dice, `${dice}.type`];
}

/** @param {string} option @param {string} [notation] @returns {Values} */
function diceIn(option, notation = "") {
  const entries = [...notation.matchAll(TYPED_DICE)].flatMap(([, ...parts], at) =>
    diceFields(option, at).map((name, which) => [name, parts[which] ?? ""]),
  );
  return Object.fromEntries(entries);
}

/** @param {Values} shown Those of the fields that are shown. @returns {string} */
export function notationOf(shown) {
  const values = Object.fromEntries(
    Object.entries(shown).map(([key, value]) => [key.replace(/^hit\./, ""), value]),
  );
  const { kind, name, uses = "" } = values;
  const recharge = uses.match(RECHARGE)?.[1];
  const ticked = Object.keys(values).filter((key) => key.startsWith("on."));
  /** @type {Record<string, string | undefined>} */
  const options = {
    // A bare `attack` after the name would be read as a part of it.
    attack: kind === "attack" ? values.attack || "yes" : "",
    damage: diceOf("damage", values),
    rider: diceOf("rider", values),
    ...Object.fromEntries([...AS_THEY_ARE, ...OF_THE_EFFECT].map((key) => [key, values[key]])),
    ...Object.fromEntries(TICKS.map((key) => [key, values[key] && "yes"])),
    on: ticked.map((key) => key.slice("on.".length)).join(","),
    uses: recharge ? "" : uses === NEW_COUNTER ? name : uses,
    recharge,
  };
  if (kind === "effect") options.effect ||= name;
  checkWhole(kind, options);
  return Object.entries(options)
    .flatMap(([key, value]) => (value ? [`${key}=${arg(value, key)}`] : []))
    .join(" ");
}

/** @param {string} option @param {Values} values */
function diceOf(option, values) {
  const parts = Array.from({ length: MOST_TYPES }, (_, at) => {
    const [name, type] = diceFields(option, at);
    if (values[type] && !values[name]) throw new Refused("Give the dice for that type.", name);
    const dice = values[name] && (values[type] ? `${values[name]}[${values[type]}]` : values[name]);
    return dice ? dice.replace(/^(?![-+−])/, "+") : "";
  });
  return parts.join("").replace(/^\+/, "");
}

/** The server refuses these too, but in the words of the notation.
 * @param {string} kind @param {Record<string, string | undefined>} options */
function checkWhole(kind, { damage, rider, half, save, heal, temp, bonus, on, higher, level }) {
  const hangs = kind === "attack" ? "rider" : "damage";
  /** @type {[unknown, string, string][]} */
  const faults = [
    [!save && kind === "save", "Choose the save.", "save"],
    [half && !{ damage, rider }[hangs], "Give the damage that a save halves.", hangs],
    [kind === "damage" && !damage, "Give the damage.", "damage"],
    [kind === "heal" && !heal && !temp, "Give what it heals.", "heal"],
    [bonus && !on, "Tick the rolls that the bonus is added to.", "bonus"],
    [on && !bonus, "Give the bonus for those rolls.", "bonus"],
    [higher && !level, "Choose the spell's own level.", "level"],
  ];
  for (const [isFound, cause, field] of faults) if (isFound) throw new Refused(cause, field);
}
