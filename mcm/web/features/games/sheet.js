// A sheet by its game's file: the stats in their groups, each a tap from its test.

/** @import {SheetRules} from "../../core/registry.js" */
/** @import {GameStat, PlayedGame} from "../../protocol.js" */
/** @import {Shown} from "../characters/viewing.js" */
import { inBrowser } from "../../core/saved.js";
import { cell } from "../../core/state.js";
import { runInTurn } from "../../net/acts.js";
import { button } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openStats } from "../characters/stats.js";
import { shown } from "../characters/viewing.js";
import { stepButton } from "../counters/list.js";
import { byGroup, fileGame, statsOf, testedGame, writtenStat } from "./game.js";
import { numbersOn, openTest, rollTest } from "./testing.js";

/** Whether a tap on a stat opens the test's form, and does not roll at once. */
const asksFirst = cell(inBrowser.get("tests.ask") === true);

/** @type {SheetRules} */
export const sheetRules = {
  scores: [],
  usualStats: [],
  get statRoll() {
    return testedGame() ? "/test" : undefined;
  },
  get elsewhere() {
    return fileGame()?.stats.map(({ id }) => id);
  },
  groups(sheet) {
    const [game, numbers] = [fileGame(), numbersOn(sheet)];
    if (!game) return [];
    const isSteady = (/** @type {GameStat} */ { id, kind }) => kind !== "kept" || !(id in numbers);
    return byGroup(statsOf(game).filter(isSteady)).map(([title, stats]) => ({
      title,
      startsOpen: true,
      help: helpFor(game, stats),
      numbers: stats.map((stat) => ({
        id: stat.id,
        label: stat.label,
        shown: stat.id in numbers ? writtenStat(game, stat, numbers[stat.id]) : "",
        roll: stat.test ? `/test ${stat.id}` : undefined,
      })),
    }));
  },
  nextRoll: () => testedGame() && manner(),
  roll: (line) => test(line.replace(/^\S+ /, "")),
};

/** @param {PlayedGame} game @param {GameStat[]} stats */
function helpFor({ scores }, stats) {
  const die = scores === "die" ? "Give a die by its sides, as 8 for a d8. " : "";
  const isWorked = stats.some(({ kind }) => kind === "worked");
  return `${die}${isWorked ? "Leave one empty and it follows the game's rules." : ""}`.trim();
}

/** @param {string} id */
function test(id) {
  const now = shown();
  if (!now) return;
  const { sheet, holder, isPlayed } = now;
  const name = isPlayed ? undefined : sheet.name;
  const roller = { who: holder.who, name, numbers: numbersOn(sheet) };
  return (asksFirst.get() ? openTest : rollTest)(id, roller);
}

function manner() {
  /** @param {string} label @param {boolean} asks */
  function way(label, asks) {
    function choose() {
      inBrowser.set("tests.ask", asks);
      asksFirst.set(asks);
    }
    return button(label, choose, { "aria-pressed": asksFirst.get() === asks });
  }
  return h(
    "div.next-roll",
    { role: "group", "aria-label": "A tap on a number" },
    way("Tap to roll", false),
    way("Tap for options and odds", true),
  );
}

/** Stats that go up and down in play, such as wounds. @param {Shown} now */
export function keptStats({ holder }) {
  const game = fileGame();
  const kept =
    game && statsOf(game).filter(({ id, kind }) => kind === "kept" && id in holder.stats);
  if (!game || !kept?.length) return null;
  const mayChange = holder.isKept && holder.edit;
  const rows = kept.map((stat) => {
    const { id, label, least, most } = stat;
    const value = holder.stats[id];
    /** @param {"minus" | "plus"} sign @param {string} way @param {string} by @param {boolean} isAtEnd */
    const step = (sign, way, by, isAtEnd) =>
      mayChange &&
      stepButton(sign, `${way} ${label}`, isAtEnd, () => runInTurn(`${holder.edit} ${id}${by}`));
    const name = mayChange
      ? button([h("span.unseen", {}, "Change "), label], () => openStats(holder, label, [stat]), {
          class: "entry",
        })
      : h("span.grow", {}, label);
    return h(
      "li",
      { "data-key": id },
      name,
      holder.isKept &&
        stat.test &&
        button("Test", () => test(id), { "aria-label": `Test ${label}` }),
      step("minus", "Lower", "-=1", value === least),
      h("span.amount", {}, h("b", {}, writtenStat(game, stat, value))),
      step("plus", "Raise", "+=1", value === most),
    );
  });
  return h("ul.list.counters.kept-stats", {}, rows);
}
