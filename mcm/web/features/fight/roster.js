// Everyone whom a deed can reach, and what this viewer knows of each.

/** @import {FighterRow, MonsterRow, Sheet} from "../../protocol.js" */
import { behindScreen, state } from "../../core/state.js";
import { isSameName, quoted } from "../../core/words.js";

/** A row of the order, or the like for someone who stands outside it.
 * @typedef {Partial<FighterRow> & {name: string}} Fighter */

/** Those in the order, then the players and own characters who are not. @returns {Fighter[]} */
export function roster() {
  const { order, members } = state.panels;
  const players = (members?.members ?? []).filter(({ leader }) => !leader);
  const cast = (behindScreen() && state.panels.modifiers?.party) || [];
  /** @type {Fighter[]} */
  const everyone = [
    ...(order?.entries ?? []),
    ...(order?.party ?? []),
    ...ownSheets().map(asFighter),
    ...cast.map(({ member, name, played }) =>
      played && name !== member ? { name: member, character: name } : { name },
    ),
    ...players.map(({ name }) => ({ name })),
  ];
  const byName = new Map();
  for (const each of everyone) if (!byName.has(each.name)) byName.set(each.name, each);
  return [...byName.values()].map((each) =>
    each.name === state.me ? { ...each, yours: true } : each,
  );
}

/** By the name of a member, a character or a monster. @param {string} name @returns {Fighter} */
export function fighterNamed(name) {
  const all = roster();
  const found =
    all.find((each) => each.name === name) ?? all.find((each) => isSameName(titleOf(each), name));
  return found ?? { name, yours: name === state.me };
}

/** The character that one plays, or else oneself, and then one's others. @returns {Sheet[]} */
export function ownSheets() {
  const { character, sheetless, others = [] } = (!state.sharing && state.panels.sheet) || {};
  return [character ?? sheetless ?? [], others].flat();
}

/** @param {Fighter} fighter */
export function sheetOf({ name }) {
  return ownSheets().find((sheet) => asFighter(sheet).name === name);
}

/** @param {Sheet} sheet @returns {Fighter} */
function asFighter(sheet) {
  const { name, hp, max_hp, temp_hp, ac, hidden, concentration, effects } = sheet;
  const isPlayed = !state.panels.sheet?.others?.includes(sheet);
  const who = isPlayed ? { name: state.me, character: name === state.me ? null : name } : { name };
  return { ...who, hp, max_hp, temp_hp, ac, hidden, concentration, effects, yours: true };
}

/** All that leaders know of it. @param {{name: string}} fighter @returns {MonsterRow | undefined} */
export function monsterOf({ name }) {
  if (behindScreen()) return state.panels.monsters?.monsters.find((each) => each.name === name);
}

/** What the table calls them. @param {Fighter} fighter */
export function titleOf({ name, character }) {
  return character ?? name;
}

/** As one argument. A leader's names a monster for good, and @ keeps a person from being read as
 * one of the command's own words. @param {Fighter} fighter */
export function typed(fighter) {
  const { name, kind, hidden } = fighter;
  return monsterOf(fighter)?.ref ?? quoted(kind === "monster" || hidden ? name : `@${name}`);
}

/** @param {Pick<Fighter, "health" | "hp">} fighter */
export function isDown({ health, hp }) {
  return health === "down" || (hp ?? 1) <= 0;
}

/** Whether they get no turn. The dying do, to save. @param {Fighter} fighter */
export function isOut(fighter) {
  return Boolean(fighter.dead || fighter.away) || (fighter.kind === "monster" && isDown(fighter));
}

/** @param {Fighter} fighter */
export function hasTheTurn({ current, done, hidden_turn }) {
  return Boolean((current && !done) || hidden_turn);
}

/** Whether its numbers are this viewer's to change. @param {Fighter} fighter */
export function isOwn(fighter) {
  return state.leader || Boolean(fighter.yours);
}

export function monstersInSight() {
  const entries = state.panels.order?.entries ?? [];
  return entries.filter((each) => each.kind === "monster" && !each.hidden && !isDown(each));
}
