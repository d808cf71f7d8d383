// The fields of a test's options, and the words that they add to its line.

/** @import {GameTest, PlayedGame, TestOption} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
import { adjustment, capitalized, lineOf } from "../../core/words.js";
import { field, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { numberIn, pills, stepper } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { written } from "./game.js";

export const DC = "dc";
const MOST_PILLS = 6;

/** @param {string} name */
function labelOf(name) {
  return name === DC ? "Difficulty" : capitalized(name.replaceAll("_", " "));
}

/** The form's other fields must not share a name with one that the file chose. @param {string} name */
function fieldOf(name) {
  return `option.${name}`;
}

/** For `run`: the field of each argument that a refusal may name. @param {GameTest} test */
export function fieldsOf({ options }) {
  return Object.fromEntries(options.map(({ name }) => [name, fieldOf(name)]));
}

/** @param {TestOption} option */
function optionField({ name, start, least, most }) {
  if (start === null || most - least >= MOST_PILLS)
    return stepper(labelOf(name), fieldOf(name), start ?? "", least);
  const numbers = Array.from({ length: most - least + 1 }, (_, at) => String(least + at));
  const row = pills(
    labelOf(name),
    fieldOf(name),
    numbers.map((each) => [each, each]),
    String(start),
  );
  row.classList.toggle("few", numbers.length <= 3);
  return row;
}

/** @param {PlayedGame} game @param {GameTest} test */
export function scoreField(game, { score, choices }) {
  if (!score) return null;
  if (!choices.length) return stepper("Score", "score", score.start ?? "", score.least);
  /** @type {[string, string][]} */
  const all = choices.map((each) => [String(each), written(game, each)]);
  return pills("Score", "score", all, String(score.start));
}

/** @param {GameTest} test */
export function stakesField({ stakes, stake_count }) {
  const placeholder = [...Array(Math.max(0, stake_count - 1)).fill("1"), "1d6"].join("/");
  return stakes !== null && h("div.wide", {}, field(labelOf(stakes), "stakes", { placeholder }));
}

/** @param {GameTest} test @param {Values} values */
export function stakesIn({ stakes }, values) {
  return stakes !== null && values.stakes && `${stakes}=${values.stakes.replace(/\s/g, "")}`;
}

/** An option that is left as it starts is not sent, so a test that follows keeps the last one's.
 * @param {GameTest} test @param {Values} values */
export function wordsIn(test, values) {
  if (values.score === "") throw new Refused("Give the score.", "score");
  const options = test.options.map(({ name, start }) => {
    const number = values[fieldOf(name)] ? numberIn(values, fieldOf(name)) : start;
    return number !== start && `${name}=${number}`;
  });
  return lineOf(
    values.score && `score=${numberIn(values, "score")}`,
    adjustment(numberIn(values, "plus")),
    ...options,
    stakesIn(test, values),
  );
}

/** @param {GameTest} test */
export function helpOf(test) {
  return test.help && h("div.wide", {}, note(test.help));
}

/** @param {GameTest} test @param {boolean} withDifficulty */
export function termFields(test, withDifficulty) {
  const options = test.options.filter(({ name }) => withDifficulty || name !== DC);
  return [stakesField(test), ...options.map(optionField), stepper("Modifier", "plus")];
}
