// A roll as a card. Only the server's `roll` events get one, so chat can't imitate it.

/** @import {Message} from "../../core/message.js" */
/** @import {Face} from "../../core/registry.js" */
/** @import {Behind, DiceData, Die, HitData, TrialData, VeilSecret} from "../../protocol.js" */
import { offered, under } from "../../core/registry.js";
import { isPrivate } from "../../core/sharing.js";
import { hueOf, plain, plainLines } from "../../core/words.js";
import { clock, secretLabel } from "../../log/line.js";
import { h } from "../../ui/dom.js";
import { dieShape, rolledDie } from "./dice.js";
import { showAllButton } from "./showing.js";
import { working } from "./working.js";

const MOST_DICE = 40;

/** The fields that any kind of roll may have.
 * @typedef {Partial<Omit<DiceData, "kind">> & Pick<HitData, "hit" | "natural" | "critical"> &
 *   Pick<TrialData, "success"> & {kind?: string}} RollData */

/** As a line of the log. @param {Message} roll */
export function rollLine(roll, card = rollCard(roll)) {
  return h("div.line.roll", { title: clock.format(roll.time) }, card);
}

/** @param {Message<RollData>} roll */
export function rollCard(roll) {
  const { data = {}, behind } = roll;
  const dice = Array.isArray(data.dice) ? data.dice : [];
  const words = plain(behind?.players ?? roll.text);
  // What follows the headline has the comment and the audience as well as the working.
  const headline = data.headline ?? `${roll.from} rolls ${data.expression}`; // 1.0.0 stored none.
  const opening = `${headline}: `;
  const sums = dice.length > 0 && words.startsWith(opening) && words.slice(opening.length);
  const story = sums ? headline : words;
  const unshown = dice.length + (data.more_values?.length ?? 0) - MOST_DICE;
  const face = faceOf(data);
  const { figure, sides = 20 } = face;
  const isOpen = dice.length > 0 || data.kind === "dice" || roll.type === "info";
  return h(
    `div.card.${roll.id && isPrivate(roll) ? "withheld" : ""}`,
    {},
    h(
      "div.face",
      {},
      isOpen ? dice.length === 1 && rolledDie(dice[0]) : veiledDie(data, sides),
      h(
        "div.story",
        {},
        h("p", {}, withRoller(story, roll, dice.length > 0 && !sums)),
        dice.length > 1 &&
          h(
            "div.dice",
            {},
            handfuls(dice.slice(0, MOST_DICE)),
            unshown > 0 && `and ${unshown} more`,
          ),
        sums && sums !== figure && h("p.working", {}, working(sums)),
      ),
      outcome(face),
    ),
    behind && behindTheVeil(roll, behind),
  );
}

/** @param {Face} face */
export function outcome({ figure, caption, tone, rank }) {
  if (figure === "") return null;
  const rungs = Array.from({ length: rank?.of ?? 0 }, (_, at) =>
    h(at < (rank?.place ?? 0) ? "i.full" : "i"),
  );
  return h(
    `p.outcome.${tone ?? ""}.${rank ? "ranked" : ""}`,
    {},
    h("b", {}, figure),
    rungs.length > 2 && h("span.rungs", {}, rungs),
    caption && h("span", {}, caption),
  );
}

/** The name that opens a line, `fay` or `Brakka (fay)`, has its player's colour.
 * @param {string} words @param {Message} roll @param {boolean} hasWorking */
export function withRoller(words, { from, data }, hasWorking) {
  const roller = from ?? "";
  const isOwn =
    ["hit", "init", "save", "ability", "skill", "test"].includes(data?.kind) || data?.expression;
  const end = isOwn && (data.who ?? roller) === roller ? words.indexOf(` (${roller}) `) : 0;
  const name = words.startsWith(`${roller} `) ? roller : words.slice(0, Math.max(0, end));
  const rest = words.slice(name.length);
  return [
    name && h("bdi.name", { "data-hue": hueOf(roller) }, name),
    hasWorking ? working(rest) : rest,
  ];
}

/** The dice of each repeat lie together. @param {Die[]} dice */
function handfuls(dice) {
  const repeats = [...new Set(dice.map((die) => die.repeat))];
  return repeats.map((repeat) =>
    h("span.handful", {}, dice.filter((die) => die.repeat === repeat).map(rolledDie)),
  );
}

/** @param {RollData} data @param {number} sides */
export function veiledDie(data, sides) {
  const label = data.natural ? `A natural ${data.natural}` : "A die that only the GM sees";
  const shape = data.natural
    ? dieShape(sides, String(data.natural), [data.natural === 1 ? "failure" : "critical"])
    : dieShape(sides, "?", ["veiled"]);
  return h("span", { role: "img", "aria-label": label, title: label }, shape);
}

/** @param {Message} roll @param {Behind} behind */
function behindTheVeil(roll, { leaders, sides }) {
  const secret = /** @type {Partial<VeilSecret>} */ (roll.secret ?? {});
  const { die, faces } = secret;
  return h(
    "div.secret.behind",
    {},
    die !== undefined && !faces && dieShape(sides ?? 0, String(die)),
    h("p.grow", {}, secretLabel(), faces && poolsOf(secret), plainLines(leaders)),
    showAllButton(roll),
  );
}

/** A test's dice, each kind by itself. @param {Partial<VeilSecret>} secret */
function poolsOf({ faces = [], sides = [] }) {
  const pools = faces.map((pool, at) =>
    pool.flatMap((throws) =>
      throws.map((value, n) => ({ sides: sides[at] ?? 6, value, exploded: n < throws.length - 1 })),
    ),
  );
  return h(
    "span.dice",
    {},
    pools.map((dice) => h("span.handful", {}, dice.slice(0, MOST_DICE).map(rolledDie))),
  );
}

/** The card's large figure. @param {RollData} data @returns {Face} */
export function faceOf(data) {
  if (data.hit && data.critical) return { figure: "Crit", tone: "good" };
  if (typeof data.hit === "boolean") return hitOrMiss(data.hit);
  const [face] = under(offered("faces"), data.kind);
  return face?.(/** @type {never} */ (data)) ?? totalOf(data);
}

/** @param {boolean} isHit @returns {Face} */
export function hitOrMiss(isHit) {
  return isHit ? { figure: "Hit", tone: "good" } : { figure: "Miss", tone: "bad" };
}

/** @param {RollData} data @returns {Face} */
function totalOf({ totals, total, success }) {
  if (totals) return { figure: totals.length > 3 ? "" : totals.join(" · ") };
  const figure = typeof total === "number" ? String(Math.round(total * 100) / 100) : "";
  if (typeof success !== "boolean") return { figure };
  const tone = success ? "good" : "bad";
  if (!figure) return { figure: success ? "Pass" : "Fail", tone };
  return { figure, caption: success ? "success" : "failure", tone };
}
