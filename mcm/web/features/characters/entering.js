// Entering a character by hand. A name is enough.

import { memberNames } from "../../core/names.js";
import { state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { choice, field, fold, tick } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { ending, neededNumber } from "../../ui/fields.js";
import { arg } from "../../ui/refusals.js";
import { fileGame, hasArmour, hasHitPoints, statsOf } from "../games/game.js";
import { scoresOf } from "./rules.js";
import { numberFields } from "./stats.js";
import { openSheet } from "./viewing.js";

const VITALS = [
  { id: "hp", label: "Hit points" },
  { id: "ac", label: "Armour class" },
  { id: "level", label: "Level" },
];

/** @param {string} game @param {string} [henchman] The name of one who has no sheet yet. */
export function openEntering(game, henchman) {
  const [title, wanted] = numbersOf(game);
  /** @param {Record<string, string>} values */
  async function enter(values) {
    const { name, owner = "", follows } = values;
    const stats = wanted
      .filter(({ id }) => values[id])
      .map(({ id }) => `${id}=${neededNumber(values, id)}`);
    arg(name, "name");
    // In quotes, no part of a name is taken for a game or for the word hidden.
    const words = lineOf(`"${name}"`, `game=${game}`, owner, follows && "henchman=yes", ...stats);
    await run(`/char new ${words}`, {}, stats.length ? "" : "name");
    await openSheet(owner || follows ? name : undefined);
  }
  const numbers = fold(title, false, numberFields(wanted));
  numbers.classList.add("wide");
  openForm(
    "Enter a character",
    "Enter a character",
    enter,
    field("Name", "name", {
      required: true,
      autofocus: true,
      autocapitalize: "words",
      value: henchman,
    }),
    state.leader && choice("For", "owner", owners(), "", { required: false }),
    (state.panels.sheet?.character || state.leader || henchman) &&
      tick(
        "A henchman",
        "follows",
        { checked: Boolean(henchman) },
        "Goes along with the one that is played.",
      ),
    wanted.length > 0 && numbers,
    ending("Make it"),
  );
}

/** A game from a file asks only for what it has.
 * @param {string} id @returns {[string, {id: string, label: string}[]]} */
function numbersOf(id) {
  const game = fileGame();
  if (game?.id !== id) {
    const scores = scoresOf(id).map((score) => ({ id: score, label: score.toUpperCase() }));
    return ["Scores and hit points", [...scores, ...VITALS]];
  }
  const given = statsOf(game).filter(
    (each) => each.kind === "stat" || game.make.lines.includes(each.id),
  );
  const [hp, ac] = VITALS;
  const asksHp =
    hasHitPoints() && !game.stats.some((each) => each.id === "hp" && each.kind !== "stat");
  return ["Numbers", [...given, ...(asksHp ? [hp] : []), ...(hasArmour() ? [ac] : [])]];
}

/** @returns {[string, string][]} */
function owners() {
  const others = memberNames().filter((name) => name !== state.me);
  return [
    ["", "Me"],
    ["hidden=yes", "Me, hidden from the players"],
    ["owner=none", "Anyone to take"],
    ...others.map((name) => /** @type {[string, string]} */ ([`owner=@${name}`, name])),
  ];
}
