// How a fighter is doing: health, death saves, and what they are under.

/** @import {EffectRow} from "../../protocol.js" */
/** @import {Fighter} from "./roster.js" */
import { state } from "../../core/state.js";
import { counted } from "../../core/words.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { isDown } from "./roster.js";

/** How full the bar is where there is only a word. @type {Record<string, number>} */
const FULLNESS = { unhurt: 1, hurt: 0.7, "badly hurt": 0.3, down: 0 };
const DEATH_SAVES = [0, 1, 2];

/** A bar, with the numbers if this viewer may see them, and else the word. @param {Fighter} fighter */
export function health(fighter) {
  const { hp, max_hp, temp_hp, life, dead, kind } = fighter;
  const word = life ?? (dead ? "dead" : fighter.health);
  const isCounted = hp != null && !state.sharing;
  if (!isCounted && !word) return null;
  const numbers = isCounted && `${hp}/${max_hp}${temp_hp ? ` +${temp_hp}` : ""} hp`;
  const full = isCounted ? Math.max(0, hp / (max_hp || 1)) : FULLNESS[fighter.health ?? "down"];
  return h(
    `span.health.${full <= 0.5 ? "low" : ""}`,
    {},
    life === "dying" ? deathSaves(fighter) : bar(full),
    h(
      `span.${numbers && kind === "monster" ? "hush" : ""}`,
      {},
      isDown(fighter) && word ? word : numbers || word,
    ),
  );
}

/** @param {number} full */
function bar(full) {
  return h(
    "svg.bar",
    { viewBox: "0 0 100 10", preserveAspectRatio: "none", "aria-hidden": true },
    h("rect", { width: Math.round(100 * full), height: 10 }),
  );
}

/** @param {Fighter} fighter */
export function deathSaves({ successes = 0, failures = 0 }) {
  const label = `Death saves: ${successes} made, ${failures} failed`;
  return h(
    "span.pips",
    { role: "img", "aria-label": label, title: label },
    DEATH_SAVES.map((at) => h("span.made", {}, at < successes ? "✓" : "·")),
    DEATH_SAVES.map((at) => h("span.failed", {}, at < failures ? "✗" : "·")),
  );
}

/** Outside the order, only their words are known. @param {Fighter} fighter @returns {EffectRow[]} */
export function effectsOn({ under, effects = [] }) {
  return under ?? effects.map((name) => ({ name, rounds: null }));
}

/** @param {EffectRow} effect */
export function effectTitle({ name, level }) {
  return level ? `${name} ${level}` : name;
}

/** @param {Fighter} fighter */
export function badges(fighter) {
  const { concentration, owed = [], hidden, kind } = fighter;
  const all = [
    hidden && h("span.badge.hush", {}, icon("veil"), "hidden"),
    ...effectsOn(fighter).map((effect) =>
      h(
        "span.badge",
        { title: effect.does },
        effectTitle(effect),
        effect.rounds && h("small", {}, ` ${counted(effect.rounds, "round")}`),
      ),
    ),
    concentration &&
      h(`span.badge.${kind === "monster" ? "hush" : ""}`, {}, `concentrating on ${concentration}`),
    ...[...new Set(owed.map(({ label }) => label))].map((label) =>
      h("span.badge.owed", {}, `owes ${label}`),
    ),
  ].filter(Boolean);
  return all.length > 0 && h("span.badges", {}, all);
}
