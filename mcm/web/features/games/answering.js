// Answering a leader's request for a test, with the test's options.

/** @import {RequestRow} from "../../protocol.js" */
import { lineOf } from "../../core/words.js";
import { ending } from "../../ui/fields.js";
import { openDeed, perform } from "../fight/deeds.js";
import { subjectOf, testedGame, testWords } from "./game.js";
import { followForm, liveOdds } from "./odds.js";
import { DC, fieldsOf, helpOf, scoreField, termFields, wordsIn } from "./options.js";
import { oneself } from "./testing.js";

/** What a player may add to a test that was asked of them. The difficulty is the GM's.
 * @param {RequestRow} request @returns {boolean} False if it asks for no test. */
export function openAnswer({ n, at, title, command }) {
  const [game, words] = [testedGame(), testWords(command)];
  if (!game || words === null) return false;
  const { test, stat } = subjectOf(game, words);
  const isLeftOpen = (/** @type {{name: string}} */ { name }) => !words.includes(`${name}=`);
  const open = {
    ...test,
    options: test.options.filter(isLeftOpen),
    stakes: /[/]|\dd\d/.test(words) ? null : test.stakes,
  };
  const { numbers } = oneself();
  const isOnSheet = stat ? Object.hasOwn(numbers, stat.id) : Object.keys(numbers).length > 0;
  const lacksScore = !isOnSheet && !/(^| )[-+d]?\d+( |$)|who=/.test(words);
  const odds = liveOdds(() => test);
  const form = openDeed(
    title,
    (values) => perform(lineOf(`/answer ${n} at=${at}`, wordsIn(open, values)), fieldsOf(test)),
    helpOf(test),
    lacksScore && scoreField(game, test),
    termFields(open, false),
    // Against a secret difficulty they would mislead.
    !test.options.some(({ name }) => name === DC) && odds.element,
    ending("Roll"),
  );
  followForm(form, (values) => lineOf(words, wordsIn(open, values)), odds.weigh);
  return true;
}
