// How a leader moves a fight on. The first step is the one that the moment calls for.

/** @import {FighterRow, OrderPanel} from "../../protocol.js" */
import { press } from "../../composer/buttons.js";
import { gameId } from "../../core/registry.js";
import { confirmLine } from "../../net/acts.js";
import { button } from "../../ui/controls.js";
import { turnWords } from "../games/turns.js";
import { showsMore } from "../more/shown.js";
import { isDown, isOut, monsterOf, monstersInSight, typed } from "./roster.js";

const MOST_IN_A_ROW = 20;

/** @typedef {{label: string, take: () => unknown}} Step */

/** @param {string} label @param {string} line @returns {Step} */
function step(label, line) {
  return { label, take: () => press(line) };
}

/** @param {OrderPanel} order @returns {{due: Step[], others: Step[]}} */
export function stepsOf({ phase, round, at, entries, missing, sides }) {
  if (phase === "none") {
    const hasSides = gameId() === "dnd" && (showsMore() || monstersInSight().length > 0);
    const bySides = hasSides ? [step("By sides", "*fight start sides")] : [];
    return { due: [step("Start a fight", "*fight start"), ...bySides], others: [] };
  }
  const rest = step(turnWords().rest, `*ri at=${at}`);
  const next = step(phase === "turn" ? "Next turn" : "Begin", `*next at=${at}`);
  const end = {
    label: "End the fight",
    take: () =>
      confirmLine(
        "End the fight",
        "The turn order and fallen monsters go, and whatever was counting rounds runs out.",
        `*fight end at=${at}`,
      ),
  };
  const inSight = entries.filter(({ hidden }) => !hidden);
  // A later round rolls for those who lack a place.
  const rollsFirst = round > 1 && phase !== "turn";
  const canAct = inSight.some((each) => !isOut(each) && (each.placed || rollsFirst));
  const onward = canAct ? [next] : [];
  const foes = inSight.filter(({ kind }) => kind === "monster");
  if (foes.length && foes.every(isOut)) return { due: [end, ...onward], others: [] };
  const lacksPlace = missing.length || entries.some((each) => !each.placed && !isOut(each));
  if (phase === "initiative" || (lacksPlace && !canAct))
    return { due: [rest, ...onward], others: [end] };
  return {
    due: [...onward, ...passing(entries, at)],
    others: lacksPlace && !sides ? [rest, end] : [end],
  };
}

/** Like monsters that follow one another may have acted in one go.
 * @param {FighterRow[]} entries @param {string} at */
function passing(entries, at) {
  const standing = entries.filter((each) => !each.hidden && !(monsterOf(each) && isDown(each)));
  const [first, ...later] = standing.slice(standing.findIndex(({ current }) => current));
  const like = first?.current && monsterOf(first)?.like;
  if (!like || later[0]?.current) return [];
  const end = later.findIndex((each) => monsterOf(each)?.like !== like);
  const pack = [first, ...later.slice(0, end < 0 ? undefined : end)].slice(0, MOST_IN_A_ROW);
  if (pack.length < 2) return [];
  return [step(`All ${pack.length} done`, `/done ${pack.map(typed).join(" ")} at=${at}`)];
}

/** @param {Step[]} steps @param {boolean} [isUrgent] Whether the first stands out. */
export function stepButtons(steps, isUrgent = true) {
  return steps.map(({ label, take }, at) =>
    button(label, take, { class: isUrgent && !at ? "primary" : null }),
  );
}
