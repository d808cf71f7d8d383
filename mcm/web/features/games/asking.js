// What a leader can ask for in a game that has tests.

/** @import {PlayedGame} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
/** @import {Groups} from "../screen/grouped.js" */
import { lineOf } from "../../core/words.js";
import { field } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { grouped } from "../screen/grouped.js";
import { remembered } from "../screen/remembered.js";
import { byGroup, statsOf, subjectOf } from "./game.js";
import { DC, stakesField, stakesIn } from "./options.js";

const OTHER = "=other";

const chosen = remembered("asked test", "");

/** The fields that say which test, and the words that they give to *ask. @param {PlayedGame} game */
export function testToAsk(game) {
  /** @param {{id: string, label: string}[]} things */
  const options = (things) => things.map(({ id, label }) => ({ key: id, label }));
  const tests = game.tests.filter(({ follows }) => !follows.length);
  // A test that has a stat of its own stands for that stat.
  const stats = statsOf(game).filter(
    ({ id, test }) => test && !tests.some((each) => each.id === test && each.stat === id),
  );
  /** @type {Groups} */
  const groups = [];
  for (const [title, some] of byGroup(stats)) groups.push([title, options(some)]);
  groups.push(["Tests", options(tests)], ["Other", [{ key: OTHER, label: "Something else…" }]]);
  const keys = groups.flatMap(([, each]) => each.map(({ key }) => key));
  const key = keys.includes(chosen.get()) ? chosen.get() : keys[0];
  const test = key === OTHER ? null : subjectOf(game, key).test;
  return {
    fields: h(
      "div.wide.fields",
      {},
      grouped("Test", "test", groups, key, chosen.set),
      h(
        "div.wide.fields",
        { "data-key": test?.id ?? OTHER },
        test ? stakesField(test) : field("Roll", "roll", { required: true, placeholder: "2d6" }),
      ),
    ),
    hasDifficulty: !test || test.options.some(({ name }) => name === DC),
    /** @param {Values} values */
    wordsIn: (values) => (test ? lineOf(key, stakesIn(test, values)) : values.roll),
  };
}
