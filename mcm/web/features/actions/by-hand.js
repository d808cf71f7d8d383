// Attacks, damage and the game's usual rolls, where no action holds the numbers.

/** @import {ActionRow, MonsterRow} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
import { press } from "../../composer/buttons.js";
import { forBuiltIn } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { adjustment, lineOf } from "../../core/words.js";
import { toLatest } from "../../log/view.js";
import { runAsGiven } from "../../net/acts.js";
import { showAnswer } from "../../net/send.js";
import { choice, field, submit, tick } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { extras, numberIn, pills, stepper } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { aidsIn, edgeChoice, openDeed } from "../fight/deeds.js";
import { perform } from "../fight/deeds.js";
import { fighterNamed, isOwn, monstersInSight, roster, titleOf, typed } from "../fight/roster.js";
import { needTargets, openAttack, pickTargets } from "../fight/targets.js";
import { hasAttacks } from "../games/game.js";

/** The last target and dice of each attacker, who is likely to use them again.
 * @type {Map<string, {target?: string, dice?: string}>} */
const habits = new Map();

/** A shared screen is not shown what was chosen in private. @param {string} attacker */
function habitOf(attacker) {
  const key = `${state.me} ${state.room} ${state.sharing} ${attacker}`;
  const habit = habits.get(key) ?? {};
  habits.set(key, habit);
  return habit;
}

/** The name of the likeliest target: the last one, or the only one. @param {string} [last] */
function likeliest(last) {
  const standing = monstersInSight();
  const found = roster().find((each) => typed(each) === last);
  const isStanding = found && (found.kind !== "monster" || standing.some((each) => each === found));
  return isStanding ? [found.name] : standing.length === 1 ? [standing[0].name] : [];
}

/** @param {string} line The game's attack, with no target. */
export function chooseTarget(line) {
  if (!monstersInSight().length) return press(line);
  openAttack(
    (values) => {
      habitOf("").target = values.targets;
      return perform(lineOf(line, values.targets, aidsIn(values), values.who));
    },
    whoChoice(),

    extras(
      state.panels.conditions?.advantage ? "Advantage or a bonus" : "A bonus",
      edgeChoice(),
      stepper("Bonus", "bonus"),
    ),
  );
}

/** The field `who`, for a player with henchmen in the fight. It starts on one whose turn it is.
 * @param {boolean} [absentToo] Also their characters who are not in the order. */
function whoChoice(absentToo = false) {
  const own = roster().filter((each) => each.yours && !each.dead && (each.kind || absentToo));
  if (own.every(({ name }) => name === state.me)) return null;
  const all = [fighterNamed(state.me), ...own.filter(({ name }) => name !== state.me)];
  /** @type {[string, string][]} */
  const options = all.map((each, at) => [at ? `who=${typed(each)}` : "", titleOf(each)]);
  const acting = all.findIndex((each) => each.current && !each.done);
  return pills("Who", "who", options, options[Math.max(0, acting)][0]);
}

export function chooseDamage() {
  const habit = habitOf("");
  openDeed(
    "Roll damage",
    (values) => {
      const target = needTargets(values.targets);
      Object.assign(habit, { target, dice: values.dice });
      return perform(lineOf("/damage", target, amountIn(values), values.who), {}, "dice");
    },
    whoChoice(),
    pickTargets({
      prefer: "foes",
      chosen: likeliest(habit.target),
      only: (each) => each.kind === "monster" || isOwn(each),
    }),
    field("Dice, or a macro", "dice", {
      required: true,
      placeholder: "1d8+2",
      value: habit.dice,
    }),
    damageType(),
    submit("Roll"),
    criticalTick(),
  );
}

/** @param {string} dice As they lie in the tray. */
export function aimDice(dice) {
  const wound = state.leader ? "*damage" : "/damage";
  openDeed(
    `${dice} on whom?`,
    ({ deed, targets, type }) =>
      perform(lineOf(deed, needTargets(targets), dice, deed === wound && type)),
    pickTargets({ many: true }),
    damageType(),
    h(
      "div.row.wide.even",
      {},
      h("button", { name: "deed", value: wound }, "Damage"),
      h("button", { name: "deed", value: "/heal" }, "Heal"),
    ),
  );
}

/** The field `type`, in a game that has types of damage. */
export function damageType() {
  const types = state.panels.conditions?.damage_types ?? [];
  return (
    types.length > 0 && choice("Type", "type", [["", "None"], ...types], "", { required: false })
  );
}

function criticalTick() {
  return state.panels.conditions?.advantage && tick("Critical hit", "crit", { value: "crit" });
}

/** The fields `dice`, `type` and `crit`. @param {Values} values */
export function amountIn({ dice, type, crit }) {
  if (!dice) throw new Refused("Give dice or a number, like 2d6 or 7.", "dice");
  return lineOf(crit, dice, type);
}

/** For a monster that has no action for it. @param {MonsterRow} monster */
export function strikeFor({ name, ref }) {
  const habit = habitOf(ref);
  const by = fighterNamed(name);
  const last = roster().find((each) => typed(each) === habit.target);
  openDeed(
    `${name} strikes`,
    (values) => {
      const target = needTargets(values.targets);
      Object.assign(habit, { target, dice: values.dice });
      return values.deed === "attack"
        ? perform(lineOf("*rh", ref, target, aidsIn(values)))
        : perform(lineOf("*damage", target, `by=${ref}`, amountIn(values)), {}, "dice");
    },
    pickTargets({ prefer: "foes", by, chosen: last ? [last.name] : [] }),
    field("Damage dice", "dice", { value: habit.dice ?? "1d6", "data-enter": "damage" }),
    damageType(),
    h(
      "div.row.wide",
      {},
      hasAttacks() && h("button.primary", { name: "deed", value: "attack" }, "Roll to hit"),
      h("button", { name: "deed", value: "damage" }, "Roll damage"),
    ),
    hasAttacks() && extras("More", edgeChoice(), stepper("Bonus", "bonus"), criticalTick()),
  );
}

/** Any of these rolls, with advantage or a bonus. @param {ActionRow[]} rolls Lines of the server's.
 * @param {{signed?: boolean, anyone?: boolean}} [how] `signed` if they take `+2` for `bonus=2`, and
 * `anyone` if a henchman may make them. */
export function rollWith(rolls, { signed = false, anyone = false } = {}) {
  /** @param {Values} values */
  async function roll(values) {
    const aids = signed
      ? lineOf(values.edge, adjustment(numberIn(values, "bonus")))
      : aidsIn(values);
    const line = lineOf(values.line, aids, values.who);
    toLatest();
    showAnswer(await runAsGiven(anyone ? line : forBuiltIn(line)));
  }
  const isOne = rolls.length === 1;
  openDeed(
    isOne ? rolls[0].label : "Roll with…",
    roll,
    anyone && whoChoice(true),
    edgeChoice(),
    stepper("Bonus", "bonus"),
    h(
      "div.row.wide",
      {},
      rolls.map(({ label, line }) =>
        h(
          `button.${isOne ? "primary" : ""}`,
          { name: "line", value: line },
          isOne ? "Roll" : label,
        ),
      ),
    ),
  );
}
