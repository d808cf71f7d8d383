// Adding, changing and removing an action, with no need to know its notation.

/** @import {ActionButton} from "../../protocol.js" */
/** @import {Values} from "./action-values.js" */
/** @import {Holder} from "./holder.js" */
import { isSameName, quoted } from "../../core/words.js";
import { confirmLine, run } from "../../net/acts.js";
import { openForm } from "../../ui/dialog.js";
import { ending } from "../../ui/fields.js";
import { arg, nameInUse, Refused } from "../../ui/refusals.js";
import { actionFields, showWhatApplies } from "./action-fields.js";
import { NEW_COUNTER, notationOf, valuesOf } from "./action-values.js";

/** @param {Holder} holder @param {ActionButton} [old] The one to change.
 * @param {Values} [start] What a new one's fields start with. */
export function openActionForm(holder, old, start = { kind: "attack" }) {
  /** @type {Values} */
  const values = old ? { ...valuesOf(old.notation), name: old.name } : start;
  const remove = old && (() => confirmRemoval(holder, old));
  const form = openForm(
    old ? `Change ${old.name}` : `Add ${start.level ? "a spell" : "an action"}`,
    old ? `${holder.name}'s ${old.name}` : `An action for ${holder.name}`,
    (typed) => save(holder, old, typed),
    ...actionFields(holder, values),
    ending(old ? "Save" : "Add", "Remove it", remove),
  );
  form.addEventListener("input", ({ target }) => {
    showWhatApplies(form);
    const { name, value } = /** @type {HTMLInputElement} */ (target);
    if (name === "kind" && value === "effect")
      form.querySelector(".effect")?.toggleAttribute("open", true);
  });
  showWhatApplies(form);
}

/** @param {Holder} holder @param {ActionButton | undefined} old @param {Values} values */
async function save(holder, old, values) {
  const { name, casting, most, rest } = values;
  const isRenamed = old && !isSameName(old.name, name);
  const namesake = holder.actions.find((each) => each !== old && isSameName(each.name, name));
  if (namesake && values.replaces !== namesake.name) {
    throw nameInUse(`There is a ${namesake.name} already: ${namesake.summary}.`, namesake.name);
  }
  const line = actionLine(holder, "add", `${arg(name, "name")} ${notationOf(values)}`);
  // Each step can be sent again with no harm, should a later one be refused.
  if (casting) await run(`${holder.edit} casting=${casting}`, {}, "casting");
  await run(line).catch(inPlainWords);
  if (values.uses === NEW_COUNTER)
    await run(
      `/counter add ${quoted(name)} ${most}/${most} rest=${rest} who=${holder.who}`,
      {},
      "most",
    );
  if (isRenamed) await run(actionLine(holder, "remove", quoted(old.name)), {}, "name");
}

/** The field is marked, so the option needs no naming. @param {unknown} error */
function inPlainWords(error) {
  if (error instanceof Refused && error.field)
    error.message = error.message.replace(/^In \w+=: /, "");
  throw error;
}

/** @param {Holder} holder @param {ActionButton} action */
function confirmRemoval(holder, { name, summary }) {
  const line = actionLine(holder, "remove", quoted(name));
  confirmLine(`Remove ${name}`, `${holder.name} loses it: ${summary}.`, line);
}

/** @param {Holder} holder @param {string} verb @param {string} words */
function actionLine({ who, isMonster, isEntry }, verb, words) {
  if (isEntry) return `*bestiary action ${who} ${words}${verb === "remove" ? " none" : ""}`;
  return isMonster ? `*action ${verb} ${who} ${words}` : `/action ${verb} ${words} who=${who}`;
}
