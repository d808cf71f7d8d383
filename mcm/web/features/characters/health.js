// A sheet's hit points and armour, and what it is under.

/** @import {Holder} from "./holder.js" */
/** @import {Shown} from "./viewing.js" */
import { lineButton } from "../../composer/buttons.js";
import { capitalized } from "../../core/words.js";
import { run, runInTurn } from "../../net/acts.js";
import { field, iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { numberIn } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";
import { inPlace } from "../../ui/in-place.js";
import { Refused } from "../../ui/refusals.js";
import { effectForm, effectList } from "../fight/effects.js";
import { deathSaves, health } from "../fight/standing.js";
import { hasArmour, vitalsTitle } from "../games/game.js";
import { hitPoints } from "../vitals/hit-points.js";
import { numbersForm } from "../vitals/numbers.js";
import { part } from "./parts.js";

/** As the fight's controls take it. @param {Shown} now */
function fighterOf({ sheet, holder }) {
  return {
    ...sheet,
    name: sheet.who ?? sheet.name,
    owner: sheet.owner ?? undefined,
    yours: holder.isKept,
  };
}

/** @param {Shown} now */
export function vitals(now) {
  const { sheet, holder } = now;
  if (!holder.isKept) return sheet.health && h("p", {}, health(fighterOf(now)));
  const { hp, max_hp = 0, temp_hp = 0, ac } = sheet;
  if (hp === undefined && ac === undefined) return null;
  const isDown = (hp ?? 1) <= 0;
  const setHp = (/** @type {string} */ typed) => runInTurn(`/hp ${holder.who} ${hitPoints(typed)}`);
  return h(
    "div.life",
    { role: "group", "aria-label": vitalsTitle() },
    h(
      "div.life-numbers",
      {},
      number("Hit points", inPlace("Hit points", hp ?? "", setHp, { class: "current" })),
      hp !== undefined && [
        h("span.of", { "aria-hidden": true }, "/"),
        number(
          "Most",
          inPlace("Most hit points", max_hp, (typed) => setMost(now, typed), {
            inputmode: "numeric",
          }),
        ),
        (hasArmour() || temp_hp > 0) &&
          number(
            "Temporary",
            inPlace("Temporary hit points", temp_hp || "", (typed) => setTemporary(now, typed), {
              class: "clearable",
              inputmode: "numeric",
            }),
          ),
      ],
      (hasArmour() || ac !== undefined) &&
        h(
          "label.armour",
          {},
          h("span", {}, "Armour"),
          inPlace("Armour class", ac ?? "", (typed) => runInTurn(`/ac ${holder.who} ${typed}`)),
        ),
    ),
    hp !== undefined && [
      h("progress", {
        value: Math.max(0, hp),
        max: max_hp || 1,
        class: hp * 2 <= max_hp ? "low" : "",
        "aria-hidden": true,
      }),
      isDown && fallen(now),
      woundForm(holder),
    ],
  );
}

/** @param {string} caption @param {HTMLElement} input */
function number(caption, input) {
  return h("label", {}, h("span", {}, caption), input);
}

/** @param {string} typed */
function plainNumber(typed) {
  if (/^[-+−–]/.test(typed)) throw new Refused("Give the new number, with no + or −.");
  return numberIn({ typed }, "typed");
}

/** @param {Shown} now @param {string} typed */
function setMost({ sheet, holder }, typed) {
  const most = plainNumber(typed);
  if (holder.edit) return runInTurn(`${holder.edit} max_hp=${most}`);
  return runInTurn(`/hp ${holder.who} =${Math.min(sheet.hp ?? most, most)}/${most}`);
}

/** /hp keeps the higher of two lots, so a lower one needs room made.
 * @param {Shown} now @param {string} typed */
async function setTemporary({ sheet, holder }, typed) {
  const temp = plainNumber(typed);
  if (holder.edit) return runInTurn(`${holder.edit} temp_hp=${temp}`);
  if (temp && temp < (sheet.temp_hp ?? 0)) await runInTurn(`/hp ${holder.who} temp=0`);
  return runInTurn(`/hp ${holder.who} temp=${temp}`);
}

/** @param {Shown} now */
function fallen(now) {
  const { life, health = "down" } = now.sheet;
  return h(
    "div.setting",
    { "data-key": "fallen" },
    h(
      "p.grow",
      {},
      h("b", {}, capitalized(life ?? health)),
      " ",
      life === "dying" && deathSaves(fighterOf(now)),
    ),
    life === "dying" &&
      lineButton("Death save", `/deathsave who=${now.holder.who}`, { class: "primary" }),
  );
}

/** @param {Holder} holder */
function woundForm({ name, who }) {
  /** @param {Record<string, string>} values */
  function change(values) {
    const amount = numberIn(values, "amount");
    if (amount < 1) throw new Refused("Give how many hit points, like 5.", "amount");
    return run(
      values.way === "wound" ? `/hp ${who} -${amount}` : `/heal ${who} ${amount}`,
      {},
      "amount",
    );
  }
  return form(
    `Wound or heal ${name}`,
    change,
    field("Amount", "amount", { inputmode: "numeric", placeholder: "Amount" }),
    h("button", { name: "way", value: "wound" }, "Wound"),
    h("button", { name: "way", value: "heal" }, "Heal"),
  );
}

/** @param {Shown} now */
export function openVitals(now) {
  openDialog(vitalsTitle(), numbersForm(fighterOf(now)));
}

/** @param {Shown} now */
export function effects(now) {
  const list = effectList(fighterOf(now));
  return (
    list &&
    part(
      "Effects",
      iconButton("plus", "Add an effect", () => openEffect(now.holder)),
      list,
    )
  );
}

/** @param {Holder} holder */
export function openEffect({ name, who }) {
  openDialog(
    `An effect on ${name}`,
    effectForm(() => who),
  );
}
