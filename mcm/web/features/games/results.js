// A test's result in the log, with what may follow it, and the cards that turns go by.

/** @import {Message} from "../../core/message.js" */
/** @import {Face} from "../../core/registry.js" */
/** @import {TestData} from "../../protocol.js" */
import { allHeld, log } from "../../core/entries.js";
import { isPrivate } from "../../core/sharing.js";
import { keepDrawn, state } from "../../core/state.js";
import { threadOf } from "../../core/threads.js";
import { capitalized, plain, quoted } from "../../core/words.js";
import { button } from "../../ui/controls.js";
import { h, show } from "../../ui/dom.js";
import { rollCard, rollLine } from "../rolls/card.js";
import { testedGame } from "./game.js";
import { rollTest } from "./testing.js";
import { playingCard } from "./turns.js";

/** @param {TestData} data @returns {Face | null} */
export function testFace({ outcome, success, shown, rule }) {
  const sides = rule?.pools[0]?.sides;
  const die = { sides: typeof sides === "number" && sides > 3 ? sides : 6 };
  const numbers = Object.entries(shown).map(([name, n]) => [name.replaceAll("_", " "), String(n)]);
  if (outcome === null) {
    const [caption, figure] = numbers[0] ?? ["", ""];
    return { figure, caption, ...die };
  }
  const all = rule?.outcomes ?? [];
  return {
    figure: capitalized(outcome),
    caption: numbers
      .filter(([name, n]) => n !== "0" || name === "total")
      .map((each) => each.join("\u00A0"))
      .join(", "),
    tone: success ? "good" : "bad",
    rank: { place: all.length - all.indexOf(outcome), of: all.length },
    ...die,
  };
}

/** One comes for each fighter in every round, so it is small, unless there is a secret to tell.
 * @param {Message} roll */
export function dealtCard(roll) {
  const { data, behind, secret, text } = roll;
  if (isPrivate(roll) || secret?.parts?.length) return rollLine(roll);
  const words = h("p.grow", {}, plain(behind?.players ?? text));
  return h("div.line", {}, h("div.dealt", {}, playingCard(data.card), words));
}

/** @param {Message} roll */
export function testCard(roll) {
  const card = rollCard(roll);
  if (roll.data?.next && roll.from === state.me)
    card.append(h("div.follow-ups", { "data-roll": roll.id }, followUps(roll.id)));
  return rollLine(roll, card);
}

/** Only a roller's latest test can be followed. @param {number | undefined} id */
function followUps(id) {
  const tests = allHeld()
    .map(({ message }) => message)
    .filter(({ data, undone }) => data?.kind === "test" && !undone);
  /** @type {Message<TestData> | undefined} */
  const roll = tests.find((each) => each.id === id);
  /** @param {Message} other */
  const replacesIt = ({ id: later = 0, from, thread, data }) =>
    later > (id ?? 0) &&
    from === roll?.from &&
    thread === roll?.thread &&
    data.who === roll?.data?.who;
  if (!roll?.data || tests.some(replacesIt) || threadOf(roll) !== state.thread) return [];
  const { next = [], who, at } = roll.data;
  const roller = { who: who && quoted(who), at, numbers: {} };
  return (testedGame()?.tests ?? [])
    .filter((test) => next.includes(test.id))
    .map((test) =>
      button(test.label, () => rollTest(test.id, roller), { title: test.help || null }),
    );
}

/** A card is drawn once, and its offer must go when another test is made, or the game changes. */
export function keepFollowUpsFresh() {
  function redraw() {
    for (const row of document.querySelectorAll(".follow-ups"))
      show(row, followUps(Number(row.getAttribute("data-roll"))));
  }
  keepDrawn(() => [testedGame(), state.thread, redraw()]);
  // The log takes the event in after it has told of it.
  log.witnesses.push((events) => {
    if (events.some(({ data }) => ["test", "undo"].includes(data?.kind))) setTimeout(redraw);
  });
}
