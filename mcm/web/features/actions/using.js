// Using an action: a tap asks for its targets, and all else is folded below them.

/** @import {ActionButton, MonsterRow, Sheet, UsedReply} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
/** @import {Aim} from "../fight/targets.js" */
import { forBuiltIn } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { toLatest } from "../../log/view.js";
import { runAsGiven } from "../../net/acts.js";
import { showAnswer } from "../../net/send.js";
import { button, note, submit, tick } from "../../ui/controls.js";
import { h, show } from "../../ui/dom.js";
import { extras, pills } from "../../ui/fields.js";
import { Refused } from "../../ui/refusals.js";
import { valuesOf } from "../characters/action-values.js";
import { openDeed } from "../fight/deeds.js";
import { fighterNamed, hasTheTurn, isDown } from "../fight/roster.js";
import { needTargets, pickTargets } from "../fight/targets.js";
import { isHeld, lastingChoice, strikingAgain } from "./lasting.js";
import { levelChoice, optionsFor, optionsIn, whySpent } from "./options.js";

/** Whose action it is. @typedef {Sheet | MonsterRow} Actor */

/** @type {Record<ActionButton["kind"], Aim["prefer"]>} */
const LIKELY = { attack: "foes", save: "foes", other: "foes", heal: "fallen", effect: "friends" };

/** @param {ActionButton} row @param {Actor} actor */
export function actionButton(row, actor) {
  const { name, summary, ready, counter, levels } = row;
  const left = counter && !counter.recharge && (counter.left > 0 || !levels) && counter.left;
  const isFree = isHeld(row) || (row.again && !ready);
  const count = isFree ? "again" : ready ? left && `${left} left` : "spent";
  return button([name, count && h("small", {}, ` ${count}`)], () => useAction(row, actor), {
    class: ready || isFree ? "action" : "action spent",
    title: summary,
    "data-key": name,
  });
}

/** @param {ActionButton} row @param {Actor} actor */
export function useAction(row, actor) {
  const pack = "ref" in actor ? packOf(row, actor) : null;
  const by = fighterNamed(actor.name);
  const verb = row.kind === "attack" ? "Attack" : row.levels ? "Cast" : "Use";
  const aiming = h("div.fields.wide.aiming");
  /** Attacks all go at one target, unless they are split. @param {boolean} many */
  const aim = (many) =>
    show(
      aiming,
      row.targets !== "none" && pickTargets({ many, sends: true, prefer: LIKELY[row.kind], by }),
      (many || row.targets === "none") && h("div.row.wide.go", {}, submit(verb)),
    );
  aim(row.targets === "many" && row.kind !== "attack");
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => aim(target.checked);
  const split =
    row.kind === "attack" && tick("Split the attacks among several", "split", { onchange });

  /** @param {Values} values */
  async function use(values) {
    if (pack && !values.users) throw new Refused("Choose who does it.");
    const again = strikingAgain(row, values);
    const own = again ?? row.line;
    const start = "ref" in actor && values.users ? own.replace(actor.ref, () => values.users) : own;
    const targets = row.targets !== "none" && !values.unaimed && needTargets(values.targets);
    const options = optionsIn(again ? { ...values, level: "", free: "" } : values, row);
    const line = lineOf(start, targets, options);
    toLatest();
    const reply = await runAsGiven(forBuiltIn(line));
    const { counters = [] } = /** @type {Partial<UsedReply>} */ (reply.data ?? {});
    // The button shows what is left, so an answer that says no more is not worth a line.
    if (!counters.length || reply.text?.includes("\n")) showAnswer(reply);
  }

  const { text } = valuesOf(row.notation);
  const isOwn = by.name === state.me;
  openDeed(
    isOwn ? row.name : `${pack?.title ?? actor.name}: ${row.name}`,
    use,
    h("div.wide", {}, note(row.summary), !row.ready && h("p.fault", {}, whySpent(row))),
    !row.ready && !row.again && tick("Use it anyway, spending nothing", "free", { value: "free" }),
    lastingChoice(row),
    pack?.isActing && pack.choice,
    !isHeld(row) && row.levels && !row.levels.includes(row.level ?? 0) && levelChoice(row),
    aiming,
    optionsFor(row, actor, [split, !pack?.isActing && pack?.choice]),
    text !== row.summary && extras("Its words", text && note(text)),
  );
}

/** Like monsters may use it in one go. Those who share the turn attack together unless told not to.
 * @param {ActionButton} row @param {MonsterRow} actor */
function packOf(row, actor) {
  const alike = (state.panels.monsters?.monsters ?? []).filter(
    (each) => each.like === actor.like && each.hidden === actor.hidden && !isDown(each),
  );
  if (alike.length < 2) return null;
  const isFree = row.kind === "attack" && !row.counter;
  const sharing = isFree && hasTheTurn(fighterNamed(actor.name));
  const acting = alike.filter(
    ({ ref, name }) => ref === actor.ref || (sharing && hasTheTurn(fighterNamed(name))),
  );
  /** @type {[string, string][]} */
  const options = alike.map(({ ref, name }) => [ref, name]);
  const chosen = acting.map(({ ref }) => ref);
  const isActing = acting.length > 1;
  return {
    isActing,
    title: isActing ? actor.kind : actor.name,
    choice: pills("Who", "users", options, chosen),
  };
}
