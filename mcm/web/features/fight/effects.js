// Putting an effect or a condition on someone, and ending one.

/** @import {Values} from "./deeds.js" */
/** @import {Fighter} from "./roster.js" */
import { lineButton } from "../../composer/buttons.js";
import { state } from "../../core/state.js";
import { counted, dotted, lineOf, withoutQuotes } from "../../core/words.js";
import { choice, field, note, submit, tick } from "../../ui/controls.js";
import { h, show } from "../../ui/dom.js";
import { extras, numberIn, pills } from "../../ui/fields.js";
import { arg, Refused } from "../../ui/refusals.js";
import { deedForm, edgeChoice, perform, savesOffered } from "./deeds.js";
import { isOwn, typed } from "./roster.js";
import { effectsOn, effectTitle } from "./standing.js";

/** @type {Record<string, string>} */
const ROLL_WORDS = {
  attack: "Attacks",
  save: "Saves",
  check: "Checks",
  damage: "Damage",
  ac: "Armour",
  init: "Initiative",
  attacked: "Attacks on them",
};

/** @param {() => string} targets As a command takes them. */
export function effectForm(targets) {
  const { conditions = [], rolls = [] } = state.panels.conditions ?? {};
  const about = h("p.note.wide");
  const own = field(conditions.length ? "Or a name" : "Effect", "name", {
    placeholder: "blessed",
  });
  /** @param {{target: HTMLSelectElement}} event */
  function onchange({ target }) {
    show(about, conditions.find(({ name }) => name === target.value)?.about);
    own.hidden = target.value !== "";
  }
  /** @type {(string | [string, string])[]} */
  const listed = [["", "Choose…"], ...conditions.map(({ name }) => name)];
  return deedForm(
    "Effect",
    (values) => perform(lineOf(state.leader ? "*effect" : "/effect", targets(), effectIn(values))),
    conditions.length > 0 &&
      choice("Condition", "condition", listed, "", { required: false, onchange }),
    own,
    field("Rounds", "rounds", { inputmode: "numeric", placeholder: "until ended" }),
    about,
    extras(
      "What it does, and what ends it",
      field("Bonus", "bonus", { placeholder: "1d4 or -2" }),
      edgeChoice("It gives"),
      pills(
        "On",
        "on",
        rolls.map((roll) => [roll, ROLL_WORDS[roll] ?? roll]),
        [],
      ),
      saveFields("A save ends it"),
      tick("The first roll uses it up", "once", { value: "once" }),
      !state.leader && tick("I concentrate on it", "concentration", { value: "concentration" }),
    ),
    submit("Put it on"),
  );
}

/** The fields `save` and `dc`, in a game with saves. @param {string} label */
export function saveFields(label) {
  const { saves = [] } = state.panels.conditions ?? {};

  return [
    saves.length > 0 &&
      choice(label, "save", [["", "None"], ...savesOffered()], "", { required: false }),
    saves.some(({ needs_dc }) => needs_dc) && field("DC", "dc", { inputmode: "numeric" }),
  ];
}

/** The DC of the save that was chosen, or "". @param {Values} values */
export function dcIn(values) {
  const save = state.panels.conditions?.saves.find(({ id }) => id === values.save);
  if (values.dc && !save) throw new Refused("Choose the save that this DC is for.", "save");
  if (save?.needs_dc && !values.dc) throw new Refused("That save needs its DC.", "dc");
  return values.dc ? String(numberIn(values, "dc")) : "";
}

/** @param {Values} values */
function effectIn(values) {
  const { bonus, edge, save } = values;
  const [name, on, dc] = [values.condition || values.name, values.on, dcIn(values)];
  if (!name) throw new Refused("Choose or name the effect.", "name");
  if ((bonus || edge) && !on) throw new Refused("Tick the rolls that it bears on.", "bonus");
  if (on && !bonus && !edge) throw new Refused("Say what it adds to those rolls.", "bonus");
  arg(name, "name");
  const rolls = on?.replaceAll(" ", ",");
  return lineOf(
    `"${name}"`,
    bonus && `bonus=${arg(bonus.replace(/\s/g, ""), "bonus")} on=${rolls}`,
    edge && `${edge}=${rolls}`,
    values.rounds && `rounds=${numberIn(values, "rounds")}`,
    save && `until=${save}${dc && `:${dc}`}`,
    values.once,
    values.concentration,
  );
}

/** What a fighter is under, each with a button that ends it. @param {Fighter} fighter */
export function effectList(fighter) {
  const { conditions = [] } = state.panels.conditions ?? {};
  const rows = effectsOn(fighter).map((effect) => {
    const { name, rounds, does, lasts, condition, dc } = effect;
    const about = does ?? conditions.find((each) => each.name === condition)?.about;
    const time = [rounds && `${counted(rounds, "round")} left`, lasts, dc && `DC ${dc}`];
    const line = `/effect remove ${typed(fighter)} "${withoutQuotes(name)}"`;
    return ending(effectTitle(effect), dotted(about, ...time), line);
  });
  if (fighter.concentration && isOwn(fighter)) {
    const line = `/concentrate off who=${typed(fighter)}`;
    rows.push(ending(`concentrating on ${fighter.concentration}`, "", line));
  }
  return rows.length > 0 && h("ul.list", {}, rows);
}

/** @param {string} title @param {string} about @param {string} line */
function ending(title, about, line) {
  return h(
    "li",
    {},
    h("div.grow", {}, h("b", {}, title), about && note(about)),
    lineButton("End", line, { "aria-label": `End ${title}` }),
  );
}
