// A sheet's scores, saves, skills and other stats.

/** @import {RollGroup, SheetNumber} from "../../core/registry.js" */
/** @import {StatRow} from "../../protocol.js" */
/** @import {Holder} from "./holder.js" */
/** @import {Shown} from "./viewing.js" */
import { asBonus } from "../../core/words.js";
import { button, fold, iconButton } from "../../ui/controls.js";
import { closeDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { openPaying } from "../items/giving.js";
import { part } from "./parts.js";
import { nextRoll, roll } from "./rolling.js";
import { scoresOf, sheetRules } from "./rules.js";
import { openNewStat, openStats, statList } from "./stats.js";

/** A longer group shows only what the sheet has its own number for, and folds the rest. */
const MOST_UNFOLDED = 8;
const COINS = /^(gold|gp|silver|sp|copper|cp|platinum|pp|rations)$/;

/** @param {Shown} now */
export function groupsOf({ sheet, isPlayed }) {
  return sheetRules().groups?.(sheet, isPlayed) ?? [];
}

/** @param {Shown} now */
export function scoresIn({ sheet }) {
  return scoresOf(sheet.game).flatMap((wanted) => sheet.stats.filter(({ id }) => id === wanted));
}

/** @param {Shown} now */
export function rolls(now) {
  const { holder } = now;
  const scores = scoresIn(now);
  const groups = groupsOf(now).filter(({ numbers }) => numbers.some(({ shown }) => shown));
  const bonuses = groups.find(({ title }) => !title);
  if (!scores.length && !groups.length) return null;
  return [
    holder.isKept && (sheetRules().nextRoll ?? nextRoll)(holder),
    (scores.length > 0 || bonuses) &&
      part(
        "Scores",
        holder.isKept && iconButton("edit", "Change the scores", () => openScores(now)),
        scores.length > 0 &&
          h(
            "ul.scores",
            {},
            scores.map((each) => score(holder, each)),
          ),
        bonuses && figures(holder, bonuses.numbers),
      ),
    groups.filter(({ title }) => title).map((each) => group(holder, each)),
  ];
}

/** @param {Holder} holder @param {StatRow} stat */
function score(holder, { id, label, value, modifier }) {
  const { scoreRoll } = sheetRules();
  const added = modifier === undefined ? "" : asBonus(modifier);
  const face = [h("small", {}, label), " ", h("b", {}, value), " ", added && h("span", {}, added)];
  const shown =
    holder.isKept && scoreRoll
      ? button(face, () => roll(holder, { roll: `${scoreRoll} ${id}` }), {
          class: "score",
          title: `Roll ${label}`,
        })
      : h("p.score", {}, face);
  return h("li", { "data-key": id }, shown);
}

/** @param {Holder} holder @param {RollGroup} rollGroup */
function group(holder, rollGroup) {
  const { title, numbers, startsOpen = false } = rollGroup;
  const isOpen = (/** @type {SheetNumber} */ { id }) =>
    numbers.length <= MOST_UNFOLDED || id in holder.stats;
  const [open, folded] = [numbers.filter(isOpen), numbers.filter((each) => !isOpen(each))];
  const list = part(
    title,
    holder.isKept &&
      iconButton("edit", `Change the ${title.replace(/^./, (first) => first.toLowerCase())}`, () =>
        openGroup(holder, rollGroup),
      ),
    figures(holder, open),
    folded.length > 0 &&
      fold(
        `${open.length ? "Other" : "All"} ${title.toLowerCase()}`,
        startsOpen && !open.length,
        figures(holder, folded),
      ),
  );
  list.classList.toggle(
    "short",
    numbers.every(({ label }) => label.length <= 3),
  );
  return list;
}

/** @param {Holder} holder @param {SheetNumber[]} numbers */
function figures(holder, numbers) {
  const rows = numbers
    .filter(({ shown }) => shown)
    .map((each) => {
      const label = h("span", {}, each.label, each.unsaid && h("span.unseen", {}, each.unsaid));
      const face = [label, " ", h("b", {}, each.shown)];
      const marks = `figure ${each.id in holder.stats ? "own" : ""}`;
      const shown =
        holder.isKept && each.roll
          ? button(face, () => roll(holder, each), { class: marks })
          : h("p", { class: marks }, face);
      return h("li", { "data-key": each.id }, shown);
    });
  return rows.length > 0 && h("ul.figures", {}, rows);
}

/** @param {Holder} holder @param {SheetNumber[]} numbers */
function wantedOf({ stats }, numbers) {
  return numbers.map(({ id, label, shown }) => ({ id, label, hint: id in stats ? "" : shown }));
}

/** @param {Shown} now */
export function openScores(now) {
  const { sheet, holder } = now;
  const scores = scoresOf(sheet.game).map((id) => ({ id, label: id.toUpperCase() }));
  const bonuses = groupsOf(now).find(({ title }) => !title);
  openStats(
    holder,
    "Scores",
    [...scores, ...wantedOf(holder, bonuses?.numbers ?? [])],
    bonuses?.help,
  );
}

/** @param {Holder} holder @param {RollGroup} group */
export function openGroup(holder, { title, numbers, help }) {
  openStats(holder, title, wantedOf(holder, numbers), help);
}

/** @param {Shown} now */
export function otherStats(now) {
  const { holder } = now;
  const { statRoll, elsewhere = [] } = sheetRules();
  const listed = [...scoresIn(now), ...groupsOf(now).flatMap(({ numbers }) => numbers)];
  /** @param {string} id */
  function more(id) {
    if (COINS.test(id)) return button("Give some", () => openPaying(holder, id));
    function rollIt() {
      closeDialog();
      return roll(holder, { roll: `${statRoll} ${id}` });
    }
    return statRoll && button("Roll it", rollIt, { class: "primary" });
  }
  const list = statList(holder, [...elsewhere, ...listed.map(({ id }) => id)], more);
  return (
    list &&
    part(
      elsewhere.length ? "Other numbers" : "Stats",
      holder.isKept && iconButton("plus", "Add a stat", () => openNewStat(holder)),
      list,
    )
  );
}
