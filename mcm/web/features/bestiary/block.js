// A stat block, as MCM has understood it.

/** @import {BestiaryEntry, BestiaryRow, MonsterRow, ReadAction} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
import { gameId } from "../../core/registry.js";
import { dotted } from "../../core/words.js";
import { fold, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { valuesOf } from "../characters/action-values.js";
import { defenceLine } from "../characters/defences.js";
import { statLabel } from "../characters/stats.js";
import { counterLabel, fillsWith } from "../counters/words.js";

export const SOURCES = { room: "Your bestiary", library: "Library", starter: "Starter set" };
/** @type {Record<string, string>} */
const GAMES = { dnd: "old school" };
const SCORES = ["str", "dex", "con", "int", "wis", "cha"];
const SHOWN_APART = ["ac", "hp", "max_hp", ...SCORES];

/** Its game is named only if it is not the room's. @param {BestiaryRow} row */
export function inBrief({ ac, hp, hit_dice, game }) {
  const points = hp ?? hit_dice;
  return dotted(
    ac !== null && `AC ${ac}`,
    points && `${points} hp`,
    game !== gameId() && (GAMES[game] ?? game),
  );
}

/** @param {BestiaryEntry} entry @param {(action: ReadAction) => Child} [tool] Beside an action. */
export function statBlock(entry, tool) {
  const { about, stats, resist, immune, vulnerable, counters, actions, traits, remarks } = entry;
  const scores = SCORES.filter((id) => id in stats).map((id) =>
    h("div", {}, h("dt", {}, statLabel(id)), h("dd", {}, stats[id])),
  );
  const others = Object.entries(stats)
    .filter(([id]) => !SHOWN_APART.includes(id))
    .map(([id, number]) => `${statLabel(id)} ${number.toLocaleString("en")}`);
  const uses = counters
    .filter(({ recharge }) => !recharge)
    .map((each) => [`${counterLabel(each.name)} ${each.most ?? each.left}`, fillsWith(each)])
    .map(([count, when]) => (when ? `${count} (${when})` : count));
  const deeds = actions.map((each) => paragraph(each, each.text_only, tool?.(each)));
  const ways = traits.map((each) => paragraph(each, false));
  /** @param {string} title @param {Child[]} items */
  const list = (title, items) => items.length > 0 && [h("h3", {}, title), h("ul", {}, ...items)];
  return h(
    "div.stat-block",
    {},
    h("p.headline", {}, inBrief(entry)),
    about && note(about),
    remarks.length > 0 && remarked(remarks),
    scores.length > 0 && h("dl.six", {}, scores),
    others.length > 0 && h("p", {}, others.join(", ")),
    defenceLine({ defences: { resist, immune, vulnerable } }),
    uses.length > 0 && h("p", {}, uses.join(", ")),
    list("Actions", deeds),
    list("Traits", ways),
  );
}

/** @param {string[]} remarks */
export function remarked(remarks) {
  const items = remarks.map((each) => h("li", {}, each));
  return h("ul.remarks", { "aria-label": "Remarks" }, items);
}

/** @param {ReadAction} action @param {boolean} isMarked @param {Child} [tool] */
function paragraph({ name, summary, text, text_only }, isMarked, tool) {
  const numbers = isMarked ? h("small.text-only", {}, "text only") : !text_only && summary;
  return h(
    "li",
    {},
    h("div.grow", {}, h("p", {}, h("b", {}, name), " ", numbers), text && note(text)),
    tool,
  );
}

/** What a monster in play has in words, for its card. @param {MonsterRow} monster */
export function wordsOf({ notes = "", actions }) {
  const told = actions.flatMap(({ name, notation }) => {
    const { text } = valuesOf(notation);
    return text ? [h("p", {}, h("b", {}, name), " ", text)] : [];
  });
  const traits = notes.split("\n").filter(Boolean);
  if (!told.length && !traits.length) return null;
  const lines = [...traits.map((each) => h("p", {}, each)), ...told];
  return fold("Traits and words", false, h("div.stat-block", {}, lines));
}
