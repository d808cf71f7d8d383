// One monster of the bestiary, in the dialog: adding some to the fight, and correcting it.

/** @import {BestiaryEntry} from "../../protocol.js" */
/** @import {Holder} from "../characters/holder.js" */
import { lineOf, quoted, withoutQuotes } from "../../core/words.js";
import { askForScreen, thisScreen } from "../../net/asker.js";
import { confirmLine, offeringAName, run } from "../../net/acts.js";
import { emptied } from "../../net/outbox.js";
import { button, field, iconButton, note, submit } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { byId, h } from "../../ui/dom.js";
import { numberIn, stepper } from "../../ui/fields.js";
import { arg, catching, refusalOf } from "../../ui/refusals.js";
import { openActionForm } from "../characters/action-form.js";
import { openDefences } from "../characters/defences.js";
import { openNewStat, openStats, statLabel } from "../characters/stats.js";
import { deedForm } from "../fight/deeds.js";
import { SOURCES, statBlock } from "./block.js";

/** @typedef {{count?: number, added?: () => unknown, isCorrecting?: boolean}} Manner */

/** @param {string} name @param {Manner} [manner] */
export async function openEntry(name, manner = {}) {
  const reply = await askForScreen(`*bestiary show ${name}`);
  if (reply?.code) throw refusalOf(reply);
  if (reply) showEntry(reply.data.monsters[0], manner);
}

/** @param {BestiaryEntry} entry @param {Manner} [manner] */
export function showEntry(entry, manner = {}) {
  const { name, source } = entry;
  if (manner.isCorrecting) return showCorrecting(entry, manner);
  const correct = () => showEntry(entry, { ...manner, isCorrecting: true });
  openDialog(
    name,
    addingForm(name, manner),
    statBlock(entry),
    h(
      "div.setting",
      {},
      h("small.grow", {}, SOURCES[source]),
      button("Correct it", correct),
      source === "room" && button("Remove", () => confirmRemoval(name)),
    ),
  );
}

/** @param {string} kind @param {Manner} manner */
function addingForm(kind, { count = 1, added }) {
  /** @param {Record<string, string>} values */
  async function add(values) {
    const line = lineOf(
      `*npc add ${arg(values.name, "name")} count=${numberIn(values, "count")}`,
      values.as && `as=${arg(values.as, "as")}`,
      `from=${quoted(kind)}`,
    );
    await offeringAName(values.name, "monster", run(line));
    added?.();
  }
  return deedForm(
    `Add ${kind}`,
    add,
    field("Called", "name", { value: kind, required: true }),
    field("Players see it as", "as", { placeholder: "the same" }),
    h("div.wide.muster", {}, stepper("How many", "count", count, 1), submit("Add, hidden")),
  );
}

/** @param {string} name */
function confirmRemoval(name) {
  const warning = "It leaves this room's bestiary. Monsters that were made from it stay.";
  confirmLine(`Remove ${name}`, warning, `*bestiary remove ${name}`);
}

/** @param {BestiaryEntry} entry @param {Manner} manner */
function showCorrecting(entry, manner) {
  const { name, source } = entry;
  const holder = entryHolder(entry);
  /** @param {(holder: Holder) => unknown} open */
  const andBack = (open) => () => {
    open(holder);
    return afterTheDialog(() => openEntry(name, manner));
  };
  const changeButton = (/** @type {{name: string}} */ action) => {
    const old = holder.actions.find((each) => each.name === action.name);
    return iconButton(
      "edit",
      `Change ${action.name}`,
      andBack(() => openActionForm(holder, old)),
    );
  };
  const done = () => showEntry(entry, { ...manner, isCorrecting: false });
  const copied = source === "room" ? "" : "A change copies it into this room's bestiary. ";
  openDialog(
    `Correct ${name}`,
    note(`${copied}Monsters that are in play stay as they are.`),
    h(
      "div.row.tools-of",
      {},
      button("Numbers", andBack(openNumbers)),
      button("Defences", andBack(openDefences)),
      button("Add an action", andBack(openActionForm)),
      button("Add a stat", andBack(openNewStat)),
    ),
    statBlock(entry, changeButton),
    h("div.row.ending", {}, button("Done", done, { class: "primary" })),
  );
}

/** A form takes the one dialog. Once that has closed and its lines are answered, go on.
 * @param {() => unknown} then */
function afterTheDialog(then) {
  const [dialog, isSameScreen] = [byId("dialog"), thisScreen()];
  async function closed() {
    await emptied();
    if (isSameScreen() && !dialog.matches("[open]")) await catching(then);
  }
  dialog.addEventListener("close", closed, { once: true });
}

/** @param {Holder} holder */
function openNumbers(holder) {
  const others = Object.keys(holder.stats).filter((id) => !["ac", "hp", "max_hp"].includes(id));
  openStats(holder, "Numbers", [
    { id: "ac", label: "Armour class" },
    { id: "hp", label: "Hit points" },
    ...others.map((id) => ({ id, label: statLabel(id) })),
  ]);
}

/** @param {BestiaryEntry} entry @returns {Holder} */
function entryHolder({ name, stats, resist, immune, vulnerable, actions, counters }) {
  // The quotes tell where its name ends, and an action's begins.
  const who = `"${name}"`;
  return {
    name,
    who,
    edit: `*bestiary edit ${who}`,
    isKept: true,
    isMonster: true,
    isEntry: true,
    stats,
    defences: { resist, immune, vulnerable },
    actions: actions.map(({ name, summary, notation, text }) => ({
      name,
      summary,
      notation: lineOf(notation, text && `text="${withoutQuotes(text).replace(/\s+/g, " ")}"`),
      line: "",
      kind: "other",
      targets: "none",
      ready: false,
    })),
    counters,
    casting: "",
  };
}
