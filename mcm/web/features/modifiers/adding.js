// The form for a new modifier. Each choice offers only what the one before it allows.

/** @import {ModifiersPanel} from "../../protocol.js" */
/** @import {Groups} from "../screen/grouped.js" */
/** @import {Tie} from "./bearers.js" */
import { lineOf, withoutQuotes } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { choice, field, note, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { arg, Refused } from "../../ui/refusals.js";
import { testedGame } from "../games/game.js";
import { meaningOf, tagGroups } from "../games/tags.js";
import { chips } from "../screen/chips.js";
import { grouped } from "../screen/grouped.js";
import { remembered } from "../screen/remembered.js";
import { bearers, LOOT } from "./bearers.js";
import { rollsOf, USUAL_ROLLS } from "./words.js";

/** @typedef {{bearer?: string, tie?: string, tag?: string}} Draft */

const draft = remembered("modifier", /** @type {Draft} */ ({}));

/** @param {ModifiersPanel} panel */
export function addingForm(panel) {
  const now = draft.get();
  const groups = bearers(panel);
  const bearer = chosen(
    groups.flatMap(([, each]) => each),
    now.bearer,
  );
  const ties = bearer?.ties() ?? [];
  const tie = chosen(ties, now.tie);
  const tags = tie?.tags ?? panel.tags;
  const rolls = rollGroups(tags);
  const tag =
    now.tag && tags.includes(now.tag) ? now.tag : rolls.flatMap(([, each]) => each)[0]?.key;
  const meaning = meaningOf(tag);
  /** @param {Draft} more */
  const choose = (more) => draft.set({ ...now, bearer: bearer?.key ?? now.bearer, ...more });
  // Once they begin, a newcomer who is listed first must not take the place of the one shown.
  const oninput = () => now.bearer ?? choose({});
  const options = ties.map((each) => ({
    key: each.key,
    label: [each.picture && icon(each.picture), each.label, kindOf(each)],
    on: each === tie,
    pick: () => choose({ tie: each.key }),
  }));
  return form(
    "Add a modifier",
    (values) => add(tie, values),
    h(
      "div.wide",
      { "data-key": "bearer" },
      grouped("For", "target", groups, bearer?.key, (key) =>
        choose({ bearer: key, tie: undefined }),
      ),
    ),
    (ties.length > 1 || (bearer && !tie)) && chips("It belongs to", options),
    bearer?.key === LOOT &&
      h(
        "div.wide",
        { "data-key": "item" },
        field("Item", "item", { required: true, placeholder: "black blade" }),
      ),
    h("div.wide", { "data-key": "means", "aria-live": "polite" }, note(tie?.means)),
    h(
      "div.wide.shift",
      { "data-key": "shift", oninput },
      grouped("On", "tag", rolls, tag, (key) => choose({ tag: key })),
      choice("Making it", "direction", ["worse", "better"]),
      field("By", "amount", { type: "number", min: 1, value: 1, required: true }),
    ),
    meaning && h("div.wide", { "data-key": "meaning" }, note(meaning)),
    h(
      "div.wide.story-of",
      { "data-key": "why", oninput },
      field("Why", "reason", { placeholder: "it thirsts for blood" }),
      field("For rounds", "rounds", { type: "number", min: 1, placeholder: "no end" }),
    ),
    h("div.row.wide", { "data-key": "go" }, submit("Add in secret")),
  );
}

/** The first, until one is chosen. If that one goes, nothing takes its place.
 * @template {{key: string}} T @param {T[]} things @param {string} [key] */
function chosen(things, key) {
  return key === undefined ? things.at(0) : things.find((each) => each.key === key);
}

/** A dagger may be both. @param {Tie} tie */
function kindOf({ picture }) {
  return picture && h("small", {}, picture === "gem" ? " item" : " action");
}

/** @param {string[]} tags @returns {Groups} */
function rollGroups(tags) {
  const game = testedGame();
  if (game) return tagGroups(game, tags, rollsOf);
  const usual = Object.keys(USUAL_ROLLS).filter((tag) => tags.includes(tag));
  const others = tags.filter((tag) => !usual.includes(tag));
  const options = (/** @type {string[]} */ keys) =>
    keys.map((key) => ({ key, label: rollsOf(key) }));
  return [
    ["The usual rolls", options(usual)],
    ["One save", options(others.filter((tag) => tag.endsWith("_save")))],
    ["One stat or skill", options(others.filter((tag) => !tag.endsWith("_save")))],
  ];
}

/** @param {Tie | undefined} tie @param {Record<string, string>} values */
function add(tie, { tag, direction, amount, reason, rounds, item }) {
  if (!tie) throw new Refused("What you chose is gone. Choose what it belongs to.");
  const line = lineOf(
    "*mod",
    tie.who,
    tag,
    direction,
    amount,
    asReason(reason),
    rounds && `for ${rounds} rounds`,
    tie.option,
    item && `item="${arg(item, "item").replaceAll('"', "")}"`,
  );
  return run(
    line,
    { name: "target", change: Number(amount) < 100 ? "rounds" : "amount" },
    "reason",
  );
}

/** Words with quotes in them go bare, if nothing in them could then be misread.
 * @param {string} reason */
function asReason(reason) {
  if (reason === withoutQuotes(reason)) return reason && `"${reason}"`;
  return /^["“”„]|["“”„]$|round|=/i.test(reason) ? arg(reason, "reason") : reason;
}
