// Rolling a test: at once, or from a form that has its options and its odds.

/** @import {GameStat, GameTest, PlayedGame, Sheet} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
import { state } from "../../core/state.js";
import { widestSight } from "../../core/threads.js";
import { lineOf, quoted } from "../../core/words.js";
import { choice } from "../../ui/controls.js";
import { h, show } from "../../ui/dom.js";
import { ending, extras, pills } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { statLabel } from "../characters/stats.js";
import { openDeed, perform } from "../fight/deeds.js";
import { isDown, ownSheets, roster, titleOf } from "../fight/roster.js";
import { statsOf, subjectOf, testedGame, writtenStat } from "./game.js";
import { followForm, liveOdds } from "./odds.js";
import { fieldsOf, helpOf, scoreField, termFields, wordsIn } from "./options.js";

/**
 * Whoever rolls.
 * @typedef {object} Roller
 * @property {string} [who] As `who=` takes it. Without it, the member rolls.
 * @property {string} [at] Of the test that theirs follows.
 * @property {string} [name]
 * @property {Record<string, number>} numbers By the id of the stat.
 * @property {boolean} [isMonster]
 */

/** @returns {[string, string][]} */
const sights = () => [
  ["", widestSight()],
  ["gm", "The GM and me"],
  ["blind", "The GM only"],
];

/** @param {Sheet} [sheet] */
export function numbersOn(sheet) {
  const rows = [...(sheet?.stats ?? []), ...(sheet?.derived ?? [])];
  return Object.fromEntries(rows.flatMap(({ id, value }) => (value === null ? [] : [[id, value]])));
}

/** @returns {Roller} */
export function oneself() {
  const isPlayed = state.panels.sheet?.character;
  return { numbers: numbersOn(isPlayed ? ownSheets()[0] : undefined) };
}

/** @param {Roller} roller */
const markOf = ({ at }) => at && `at=${at}`;

/** The form opens only if the test wants more than these words.
 * @param {string} words What follows /test. @param {Roller} roller */
export async function rollTest(words, roller) {
  const game = testedGame();
  const test = game && subjectOf(game, words).test;
  if (test?.stakes && !/[/=]|\dd\d/.test(words)) return openTest(words, roller);
  try {
    await perform(lineOf("/test", words, roller.who && `who=${roller.who}`, markOf(roller)));
  } catch (error) {
    const isLacking =
      error instanceof Refused &&
      (error.code === "no_score" || test?.options.some(({ name }) => name === error.field));
    if (!isLacking) throw error;
    openTest(words, roller);
  }
}

/** @param {string | null} words With null, the form asks which test. @param {Roller} roller */
export function openTest(words, roller) {
  const game = testedGame();
  if (!game) throw new Refused("The room's game has no tests now.");
  let { test, stat } = subjectOf(game, words ?? "");
  if (words) stat ??= ownStat(words, test, roller);
  if (words === null) stat ??= knownStats(game, roller).find((each) => each.test === test.id);
  const isOpen = words === null;
  const body = h("div.wide.fields");
  const odds = liveOdds(() => test);
  const who = roller.who && `who=${roller.who}`;
  /** @param {Values} values */
  const termsIn = (values) =>
    lineOf(test.id, stat?.id, values.second, wordsIn(asItStartsFor(roller, test), values), who);
  /** @param {Values} values */
  function roll(values) {
    const { second, target, sight } = values;
    const added = wordsIn(asItStartsFor(roller, test), values);
    const line = lineOf(
      "/test",
      test.id,
      stat?.id,
      second,
      target,
      added,
      sight,
      who,
      markOf(roller),
    );
    return perform(line, fieldsOf(test));
  }
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target: { name, value } }) {
    if (!game) return;
    if (name === "test") ({ test, stat } = subjectOf(game, value));
    else stat = game.stats.find(({ id }) => id === value);
    draw(game);
    weigh();
  }
  /** @param {PlayedGame} game */
  function draw(game) {
    const lacksScore = !stat || !Object.hasOwn(roller.numbers, stat.id);
    show(
      body,
      isOpen && testChoice(game, test, onchange),
      isOpen && test.score && statChoice(game, roller, test, stat?.id ?? "", onchange),
      h(
        "div.wide.fields",
        { "data-key": `${test.id} ${lacksScore} ${Boolean(stat)}` },
        helpOf(test),
        lacksScore && scoreField(game, test),
        test.second_stat && stat && secondChoice(game, roller),
        test.aimed && targetChoice(roller),
        termFields(asItStartsFor(roller, test), true),
      ),
    );
  }
  draw(game);
  const score = stat && roller.numbers[stat.id];
  const subject = stat
    ? lineOf(stat.label, score !== undefined && writtenStat(game, stat, score))
    : test.label;
  const form = openDeed(
    [roller.name, isOpen ? "Make a test" : subject].filter(Boolean).join(": "),
    roll,
    body,
    odds.element,
    !roller.isMonster && extras("Who sees it", pills("Seen by", "sight", sights(), "")),
    ending("Roll"),
  );
  const weigh = followForm(form, termsIn, odds.weigh);
}

/** One that the sheet has and the game does not.
 * @param {string} id @param {GameTest} test @param {Roller} roller @returns {GameStat | undefined} */
function ownStat(id, test, { numbers }) {
  if (!Object.hasOwn(numbers, id) || id === test.id) return undefined;
  const unset = { least: null, most: null, roll: null, start: null };
  return { id, label: statLabel(id), group: "", kind: "stat", test: test.id, ...unset };
}

/** A monster may have its own value of an option. @param {Roller} roller @param {GameTest} test */
function asItStartsFor({ isMonster, numbers }, test) {
  const own = test.options.map((each) => ({ ...each, start: numbers[each.name] ?? each.start }));
  return isMonster ? { ...test, options: own } : test;
}

/** @param {PlayedGame} game @param {Roller} roller */
function knownStats(game, { numbers }) {
  return statsOf(game).filter(({ id, test }) => test && Object.hasOwn(numbers, id));
}

/** @param {PlayedGame} game @param {Roller} roller @returns {[string, string][]} */
function statOptions(game, roller) {
  return knownStats(game, roller).map((each) => [
    each.id,
    `${each.label} ${writtenStat(game, each, roller.numbers[each.id])}`,
  ]);
}

/** @param {PlayedGame} game @param {GameTest} test @param {(event: any) => unknown} onchange */
function testChoice({ tests }, test, onchange) {
  const first = tests.filter(({ follows }) => !follows.length);
  /** @type {[string, string][]} */
  const options = first.map(({ id, label }) => [id, label]);
  return first.length > 1 && choice("Test", "test", options, test.id, { onchange });
}

/** @param {PlayedGame} game @param {Roller} roller @param {GameTest} test @param {string} chosen
 * @param {(event: any) => unknown} onchange */
function statChoice(game, roller, test, chosen, onchange) {
  const options = statOptions(game, roller);
  if (!options.length) return null;
  const more = { onchange, required: false, "data-key": test.id };
  return choice("With", "stat", [["", "A score that I type"], ...options], chosen, more);
}

/** @param {PlayedGame} game @param {Roller} roller */
function secondChoice(game, roller) {
  const options = statOptions(game, roller);
  return choice("Second stat", "second", [["", "As usual"], ...options], "", { required: false });
}

/** @param {Roller} roller */
function targetChoice({ name, isMonster }) {
  const foes = roster().filter(
    (each) => (each.kind === "monster") !== Boolean(isMonster) && !isDown(each) && !each.hidden,
  );
  /** @type {[string, string][]} */
  const options = foes
    .filter((each) => each.name !== name && each.name !== state.me)
    .map((each) => [quoted(each.kind === "monster" ? each.name : `@${each.name}`), titleOf(each)]);
  const all = [["", "Nobody in particular"], ...options];
  return (
    options.length > 0 &&
    choice("Target", "target", /** @type {typeof options} */ (all), "", { required: false })
  );
}
