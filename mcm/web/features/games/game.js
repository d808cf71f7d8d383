// The room's game, if it is from a file. Other features ask here what it has and lacks.

/** @import {GameStat, GameTest, PlayedGame} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { asBonus } from "../../core/words.js";

export function fileGame() {
  return state.panels.game?.game ?? null;
}

/** The same, if it has any test. */
export function testedGame() {
  const game = fileGame();
  return game?.tests.length ? game : null;
}

/** The test that is rolled at a target. */
export function attackTest() {
  return fileGame()?.tests.find(({ aimed }) => aimed);
}

/** Games that are not from a file all have attacks, armour and rests. */
export function hasAttacks() {
  return !fileGame() || Boolean(attackTest());
}

export function hasArmour() {
  return !fileGame() || attackTest()?.against === "ac";
}

/** Whether a character is expected to have some. Any sheet may be given them. */
export function hasHitPoints() {
  return hasArmour() || Boolean(fileGame()?.stats.some(({ id }) => id === "hp"));
}

export function vitalsTitle() {
  return hasArmour() ? "Hit points and armour" : "Hit points";
}

/** A score as the game writes it: 60, +2 or d8. @param {PlayedGame} game @param {number} score */
export function written({ scores }, score) {
  if (scores === "die") return score ? `d${score}` : "–";
  return scores === "signed" ? asBonus(score) : String(score);
}

/** @param {PlayedGame} game @param {GameStat} stat @param {number} value */
export function writtenStat(game, { test, kind }, value) {
  return test || kind === "stat" ? written(game, value) : String(value);
}

/** Hit points and armour have controls of their own. @param {PlayedGame} game */
export function statsOf({ stats }) {
  return stats.filter(({ id }) => !["hp", "ac"].includes(id));
}

/** Under their headings, in the file's order.
 * @param {GameStat[]} stats @returns {[string, GameStat[]][]} */
export function byGroup(stats) {
  const titleOf = (/** @type {GameStat} */ { group }) => group || "Stats";
  const titles = [...new Set(stats.map(titleOf))];
  return titles.map((title) => [title, stats.filter((each) => titleOf(each) === title)]);
}

/** The test and the stat that the words after /test name, as in `spot hidden` or `fortune 1`.
 * @param {PlayedGame} game @param {string} words @returns {{test: GameTest, stat?: GameStat}} */
export function subjectOf({ tests, stats }, words) {
  /** @param {string} name */
  const asId = (name) => name.toLowerCase().trim().replace(/\s+/g, "_");
  /** The one with the longest name that the text starts with.
   * @template {{id: string}} T @param {T[]} things @param {string} text */
  const opening = (things, text) =>
    things
      .filter(({ id }) => `${text}_`.startsWith(`${id}_`))
      .sort((first, second) => second.id.length - first.id.length)
      .at(0);
  const all = asId(words);
  const [named, alone] = [opening(tests, all), opening(stats, all)];
  const own = named && named.id.length >= (alone?.id.length ?? 0) ? named : undefined;
  const stat = own ? opening(stats, all.slice(own.id.length + 1)) : alone;
  const test = own ?? tests.find(({ id }) => id === stat?.test) ?? tests[0];
  return { test, stat: stat ?? stats.find(({ id }) => id === test.stat) };
}

/** The words after /test, or null for any other command. @param {string} line */
export function testWords(line) {
  return (
    line
      .match(/^\/(?:mcm:)?test(?:\s+(.*))?$/is)
      ?.slice(1)
      .join("") ?? null
  );
}
