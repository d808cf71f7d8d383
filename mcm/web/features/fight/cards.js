// One deed as one card: its blows, the saves that it called for, and what came of it.

/** @import {Message} from "../../core/message.js" */
/** @import {Face, Run} from "../../core/registry.js" */
/** @import {DamageData, HealthRow, HitData, HpData, VeilSecret} from "../../protocol.js" */
import { isPrivate } from "../../core/sharing.js";
import { dotted, plain, plainLines } from "../../core/words.js";
import { secretLabel, secretLine } from "../../log/line.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { faceOf, outcome, rollLine, veiledDie, withRoller } from "../rolls/card.js";

/** One command's events come within milliseconds, and nobody taps twice as fast as this. */
const SAME_DEED_MILLISECONDS = 400;
const BLOWS = new Set(["hit", "damage", "healing", "action", "init"]);
const RESULTS = new Set(["health", "hp", "saves", "effect", "unaffected", "concentration"]);

/** @type {Run} */
export const deeds = {
  opens: (event) => isPlain(event) && (isIn(BLOWS, event) || isIn(RESULTS, event) || isSave(event)),
  joins,
  draw: (run) => (run.length > 1 || run[0].data.action ? deed(run) : null),
};

/** @param {Set<string>} kinds @param {Message} event */
function isIn(kinds, { data }) {
  return kinds.has(data?.kind);
}

/** @param {Message} event */
function isSave({ data }) {
  return data?.kind === "save";
}

/** A roll that was kept from the room on purpose has a card of its own, which can show it.
 * @param {Message} event */
function isPlain({ secret, data }) {
  return typeof data?.target !== "number" && [undefined, "traceless"].includes(secret?.sight);
}

/** @param {Message[]} run @param {Message} next */
function joins(run, next) {
  const [first, last] = [run[0], run[run.length - 1]];
  const isSoon = (next.time ?? 0) - (last.time ?? 0) < SAME_DEED_MILLISECONDS;
  if (!isSoon || next.from !== first.from || !isPlain(next)) return false;
  if (first.data.kind === "init") return next.data?.kind === "init";
  if (isSave(next)) return !isSave(first);
  return isIn(RESULTS, next) || Boolean(isIn(BLOWS, next) && next.data.action && first.data.action);
}

/** @param {Message[]} run */
function deed(run) {
  const told = run.filter((each, at) => !isOutdated(each, run.slice(at + 1)));
  const isHidden = run.every(isPrivate);
  const main = told.filter((each) => isIn(BLOWS, each) || (each === run[0] && isSave(each)));
  const rest = told.filter((each) => !main.includes(each) && each.type !== "secret");
  const rows = main.map((each, at) => !isDamageOf(main[at - 1], each) && blow(main, at, isHidden));
  const parts = [
    rest.filter(isSave).map(save),
    rest.some((each) => !isSave(each)) &&
      h("p.results", {}, rest.filter((e) => !isSave(e)).map(result)),
    secrets(told.filter((each) => each.behind || (each.type === "secret" && !main.includes(each)))),
  ];
  if (!main.length) return h("div.line.aftermath", {}, ...parts);
  return rollLine(run[0], h(`div.card.deed.${isHidden ? "withheld" : ""}`, {}, rows, ...parts));
}

/** Of two blows' wounds only the last need be told, unless the first has a reason to give.
 * @param {Message} event @param {Message[]} later */
function isOutdated({ data }, later) {
  if (!["health", "hp"].includes(data.kind) || data.fighters || data.why) return false;
  return later.some((each) => each.data.kind === data.kind && each.data.name === data.name);
}

/** @param {Message | undefined} attack @param {Message | undefined} damage */
function isDamageOf(attack, damage) {
  const isPair = attack?.data.kind === "hit" && damage?.data.kind === "damage";
  return isPair && attack.data.hit && attack.data.target === damage.data.target;
}

/** @param {Message} event */
function wordsOf({ behind, text }) {
  return plain(behind?.players ?? text);
}

/** An attack has its damage as its figure.
 * @param {Message[]} main @param {number} at @param {boolean} isHidden */
function blow(main, at, isHidden) {
  const [event, next] = [main[at], main[at + 1]];
  const { data } = event;
  const damage = isDamageOf(event, next) ? next : undefined;
  const face = data.kind === "action" ? null : faceOf((damage ?? event).data);
  const again = data.kind === "hit" && repeated(main.slice(0, at), data);
  const working = workingOf((damage ?? event).data, damage !== undefined);
  const unsaid = [again && wordsOf(event), damage && wordsOf(damage)].filter(Boolean).join(" ");
  return h(
    "div.face",
    { title: unsaid || null },
    face && veiledDie(data, faceOf(data).sides ?? 20),
    h(
      "div.story",
      {},
      h(
        `p.${isPrivate(event) && !isHidden ? "hush" : ""}`,
        {},
        isPrivate(event) && secretLabel(),
        again || withRoller(wordsOf(event), event, false),
      ),
      working && h("p.working", {}, working),
      unsaid && h("p.unseen", {}, unsaid),
    ),
    face && outcome(face),
  );
}

/** Short words for an attack that is like the one before it, or else "".
 * @param {Message[]} earlier @param {HitData} attack */
function repeated(earlier, attack) {
  /** @type {HitData | undefined} */
  const last = earlier.findLast(({ data }) => data.kind === "hit")?.data;
  const fields = /** @type {const} */ (["who", "target", "advantage"]);
  if (!last || attack.hit == null || fields.some((each) => last[each] !== attack[each])) return "";
  const aids = (attack.aids ?? []).map(({ dice, name, total }) => `${dice} ${name} = ${total}`);
  const how = attack.critical ? "a critical hit!" : attack.hit ? "a hit." : "a miss.";
  const means = attack.action === last.action ? "Again" : `Then ${attack.action}`;
  return `${means}${aids.length ? ` (${aids.join(", ")})` : ""}: ${how}`;
}

/** @param {DamageData} damage @param {boolean} isUnsaid Whether its own sentence is left out. */
function workingOf({ kind, expression, extras = [], parts = [] }, isUnsaid) {
  if (kind !== "damage" || !isUnsaid) return "";
  const types = parts.length > 1 ? parts.map(({ total, type }) => `${total} ${type}`.trim()) : [];
  return dotted(expression, ...extras, types.join(" + "));
}

/** @param {Message} event */
function save(event) {
  const { success } = event.data;
  const mark = h(`b.${success ? "made" : "failed"}`, { "aria-hidden": true }, success ? "✓" : "✗");
  return h("p.saved", {}, mark, h("span", {}, wordsOf(event)));
}

/** @param {Message} event */
function result(event) {
  /** @type {HealthRow[]} */
  const rows = event.data.kind === "health" ? (event.data.fighters ?? [event.data]) : [];
  return h(
    `span.${rows.some(({ health }) => health === "down") ? "fallen" : ""}`,
    {},
    isPrivate(event) &&
      h(
        "span",
        { role: "img", "aria-label": "Private", title: "Not everyone sees this" },
        icon("lock"),
      ),
    wordsOf(event),
    " ",
  );
}

/** The leaders' part. What was lost and what a hidden modifier touched show at once, and the plain
 * dice are folded. @param {Message[]} events */
function secrets(events) {
  if (!events.length) return null;
  const wordsFor = (/** @type {Message} */ { behind, text }) =>
    plainLines(behind?.leaders ?? text ?? "");
  const losses = events.filter(({ data }) => data.kind === "hp");
  const loud = events.filter((each) => !losses.includes(each) && (!each.behind || isTouched(each)));
  const folded = events.filter((each) => !loud.includes(each)).map(wordsFor);
  const gist = [losses.flatMap(({ data }) => lossesIn(data)).join(" · "), ...loud.map(wordsFor)];
  const words = gist.filter(Boolean).join("\n");
  if (!folded.length || (!words && folded.length === 1))
    return h("p.secret.behind", {}, h("span", {}, secretLabel(), words || folded[0]));
  return h(
    "details.secret.behind",
    {},
    h("summary", {}, h("span", {}, secretLabel(), words || "The dice")),
    h("p", {}, folded.join("\n")),
  );
}

/** @param {Message} roll */
function isTouched({ secret }) {
  const { hidden, parts = [], tell } = /** @type {Partial<VeilSecret>} */ (secret ?? {});
  return Boolean(hidden || parts.length || tell);
}

/** @param {HpData} data */
function lossesIn(data) {
  return (data.fighters ?? [data]).map(
    ({ name, hp, max_hp, taken }) =>
      `${name}\u00A0${hp}/${max_hp}${taken === undefined ? "" : `\u00A0(−${taken})`}`,
  );
}

/** It comes every round, so it is one line. @param {Message} roll */
export function recharge(roll) {
  if (!roll.behind || isTouched(roll)) return rollLine(roll);
  return secretLine(wordsOf(roll));
}

/** @param {DamageData} damage @returns {Face} */
export function damageFace({ total, parts = [] }) {
  return { figure: String(total), caption: (parts.length === 1 && parts[0].type) || "damage" };
}
