// The form that prepares monsters. Its name searches the bestiary.

import { gameId } from "../../core/registry.js";
import { offeringAName, run } from "../../net/acts.js";
import { field, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { extras } from "../../ui/fields.js";
import { dropFilling } from "../../ui/filling.js";
import { form } from "../../ui/forms.js";
import { arg, Refused } from "../../ui/refusals.js";
import { openEntry } from "../bestiary/entry.js";
import { monsterMeant, monstersFound, resumeSearch, searchFor } from "../bestiary/search.js";
import { fileGame, hasArmour } from "../games/game.js";
import { monsterStats } from "../games/monsters.js";
import { withFilledOpen } from "../screen/folds.js";
import { numbersOfGame } from "./numbers.js";

const FORM = "Add a monster";

export function addingForm() {
  const isOldSchool = gameId() === "dnd";
  // Hit dice give all but the first.
  const numbers = numbersOfGame().map(({ label, option }) => number(label, option));
  const usual = isOldSchool ? 1 : numbers.length;
  const isBuiltIn = !fileGame();
  const morale = number("Morale", "morale");
  const stats = monsterStats().map(({ id, label }) => number(label, id));
  const name = field("Name", "name", {
    required: true,
    placeholder: "Search, or name your own",
    oninput: ({ target }) => searchFor(target.value.trim()),
  });
  const element = withFilledOpen(
    form(
      FORM,
      add,
      h("div.wide.monster-name", { "data-key": "name" }, name),
      monstersFound(pick),
      h(
        "div.wide.fields.own-numbers",
        { "data-key": "own" },
        h("h3.wide", { "data-key": "title" }, "With numbers of your own"),
        keyed(field("How many", "count", { type: "number", min: 1, value: 1 }), "count"),
        isOldSchool && words("Hit dice", "hd", "1-1, or 3+1*"),
        words("Hit points", "hp", isOldSchool ? "by hit dice" : "7, or 2d8"),
        numbers.slice(0, usual),
        isOldSchool && morale,
        keyed(extras("Stats and skills", stats), "stats"),
        keyed(
          extras(
            "More about it",
            h("div.wide", {}, words("Players see it as", "as", "hooded figure")),
            numbers.slice(usual),
            isBuiltIn && [
              !isOldSchool && morale,
              number("XP", "xp"),
              words("Resists", "resist", "fire, cold"),
              words("Immune to", "immune", "poison"),
              words("Vulnerable to", "vulnerable", "radiant"),
            ],
          ),
        ),
        h("div.row.wide", { "data-key": "go" }, submit("Add, hidden")),
      ),
    ),
  );
  resumeSearch(name.querySelector("input")?.value.trim() ?? "");
  return element;
}

/** @param {string} name One that the bestiary knows. */
function pick(name) {
  const element = [...document.forms].find((each) => each.getAttribute("aria-label") === FORM);
  function added() {
    element?.reset();
    if (element) dropFilling(element);
    searchFor("");
  }
  return openEntry(name, { count: Number(element?.count.value) || 1, added });
}

/** Fields come and go with the game, and each keeps what is typed in it.
 * @param {HTMLElement | null} element @param {string} [key] */
function keyed(element, key = "more") {
  element?.setAttribute("data-key", key);
  return element;
}

/** @param {string} label @param {string} name */
function number(label, name) {
  return keyed(field(label, name, { type: "number" }), label);
}

/** @param {string} label @param {string} name @param {string} placeholder */
function words(label, name, placeholder) {
  return keyed(field(label, name, { placeholder }), label);
}

/** @param {Record<string, string>} values */
async function add({ name, ...rest }) {
  // A game's file may give monsters their hit points.
  const isLookedUp = async () => hasArmour() || (await monsterMeant(name))?.name;
  if (!rest.hp && !rest.hd && (await isLookedUp())) return withoutHitPoints(name, rest);
  const given = Object.entries(rest).filter(([, value]) => value);
  const options = given.map(([option, value]) => `${option}=${arg(value, option)}`);
  const line = `*npc add ${arg(name, "name")} ${options.join(" ")} from=none`;
  const reply = await offeringAName(name, "monster", run(line));
  searchFor("");
  return reply;
}

/** Enter in the search box takes the monster that is meant. Typed numbers are not passed over.
 * @param {string} typed @param {Record<string, string>} values */
async function withoutHitPoints(typed, { count, ...numbers }) {
  const meant = Object.values(numbers).some(Boolean) ? null : await monsterMeant(typed);
  if (meant?.name) return pick(meant.name);
  const [needed, field] = "hd" in numbers ? ["hit dice or hit points", "hd"] : ["hit points", "hp"];
  if (meant?.isOneOfSeveral) throw new Refused(`Pick one from the list, or give ${needed}.`);
  throw new Refused(`Give ${needed}.`, field);
}
