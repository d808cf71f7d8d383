// One monster, or a band of like hidden ones: a row that opens.

/** @import {MonsterRow} from "../../protocol.js" */
/** @import {Child} from "../../ui/dom.js" */
import { lineButton } from "../../composer/buttons.js";
import { cell, state } from "../../core/state.js";
import { dotted } from "../../core/words.js";
import { runInTurn } from "../../net/acts.js";
import { button, iconButton } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { inPlace } from "../../ui/in-place.js";
import { strikeFor } from "../actions/by-hand.js";
import { actionButtons } from "../actions/lists.js";
import { useAction } from "../actions/using.js";
import { wordsOf } from "../bestiary/block.js";
import { defenceLine } from "../characters/defences.js";
import { monsterHolder } from "../characters/holder.js";
import { counterList } from "../counters/list.js";
import { actOn } from "../fight/fighter.js";
import { hasAttacks } from "../games/game.js";
import { monsterTest } from "../games/monsters.js";
import { hitPoints } from "../vitals/hit-points.js";
import { editing } from "./editing.js";
import { mainNumber } from "./numbers.js";
import { remove, reveal } from "./sight.js";

const MOST_LISTED = 6;

/** The rows that are open. Only those have their contents drawn. */
const opened = cell(/** @type {string[]} */ ([]));

/** @param {string} id */
function opening(id) {
  const key = `${state.room} ${id}`;
  const isOpen = opened.get().includes(key);
  const others = () => opened.get().filter((each) => each !== key);
  return {
    isOpen,
    /** @param {string} label @param {Child[]} face */
    button: (label, ...face) =>
      button(
        h("span.grow", {}, ...face),
        () => opened.set(isOpen ? others() : [...others(), key]),
        {
          class: "opener",
          "aria-expanded": isOpen,
          title: label,
        },
      ),
  };
}

/** @param {MonsterRow} monster @param {boolean} [isInBand] */
export function monsterCard(monster, isInBand = false) {
  const { name, kind, seen_as, hidden, hp, max_hp, temp_hp, effects, concentration, ref, at } =
    monster;
  const row = opening(at);
  const isDown = hp === 0;
  const disguise = seen_as && (hidden ? `as ${seen_as}` : `really ${kind}`);
  const facts = dotted(
    isDown ? "down" : mainNumber(monster),
    temp_hp && `+${temp_hp} hp`,
    disguise,
    ...effects,
    concentration && `concentrating on ${concentration}`,
  );
  const wound = (/** @type {string} */ typed) => runInTurn(`/hp ${ref} ${hitPoints(typed)}`);
  return h(
    `li.monster.${hidden && !isInBand ? "secret" : ""}.${isDown ? "down" : ""}`,
    { "data-key": at },
    h(
      "div.head",
      {},
      row.button(`All of ${name}`, h("b", {}, name), " ", h("small", {}, facts)),
      inPlace(`${name}'s hit points`, hp ?? "", wound, {
        class: "secret",
        title: "Type a number, or -5 for a wound.",
      }),
      h("small.hush.most", {}, `/${max_hp}`),
      hidden
        ? iconButton("eye", `Reveal ${name}`, () => reveal([monster]), { class: "next" })
        : (!isDown && mainDeed(monster)) || h("span.next"),
    ),
    row.isOpen && contents(monster),
  );
}

/** Where a game has no roll to hit, a test is what a monster does most. @param {MonsterRow} monster */
function mainDeed(monster) {
  const test = !hasAttacks() && !monster.actions.length && monsterTest(monster);
  if (test) return iconButton("die", `Make a test for ${monster.name}`, test, { class: "next" });
  const strike = mainAttack(monster);
  return strike && iconButton("sword", `Strike with ${monster.name}`, strike, { class: "next" });
}

/** @param {MonsterRow} monster */
function mainAttack(monster) {
  if (!monster.actions.length) return () => strikeFor(monster);
  const ready = monster.actions.filter((each) => each.ready && each.kind === "attack");
  const main = ready.find(({ steps }) => steps) ?? ready.at(0);
  return main && (() => useAction(main, monster));
}

/** @param {MonsterRow} monster */
function contents(monster) {
  const { name, hidden, hp, ref } = monster;
  const holder = monsterHolder([monster]);
  return h(
    "div.contents",
    {},
    hp !== 0 && h("div.row", { "data-key": "actions" }, actionButtons([monster])),
    counterList(holder),
    defenceLine(holder),
    wordsOf(monster),
    h(
      "div.row.tools-of",
      { "data-key": "tools" },
      button("Wound, heal, effect", () => actOn(name), {
        "aria-label": `Wound, heal, effect: ${name}`,
      }),
      !hidden && lineButton("Hide", `*hide ${ref}`, { "aria-label": `Hide ${name}` }),
      button("Remove", () => remove([monster], name), { "aria-label": `Remove ${name}` }),
    ),
    editing(monster),
  );
}

/** @param {MonsterRow[]} band Hidden monsters that differ only in what play has done to them. */
export function bandCard(band) {
  const [first] = band;
  const { kind, seen_as } = first;
  // An edit of them all changes their likeness, and must not close the row.
  const row = opening(`band ${first.at}`);
  const points = band.slice(0, MOST_LISTED).map(({ hp }) => hp);
  const facts = dotted(
    `${points.join(", ")}${band.length > MOST_LISTED ? "…" : ""} hp`,
    mainNumber(first),
    seen_as && `as ${seen_as}`,
  );
  const all = `all ${band.length}`;
  return h(
    "li.monster.secret",
    { "data-key": `band ${first.at}` },
    h(
      "div.head",
      {},
      row.button(`Each ${kind}`, h("b", {}, kind), ` ×${band.length} `, h("small", {}, facts)),
      button([icon("eye"), "Reveal"], () => reveal(band), { "aria-label": `Reveal ${kind}` }),
    ),
    row.isOpen &&
      h(
        "div.contents",
        {},
        h(
          "ul.list",
          {},
          band.map((each) => monsterCard(each, true)),
        ),
        h(
          "div.row.tools-of",
          {},
          button(`Remove ${all}`, () => remove(band, all)),
        ),
        wordsOf(first),
        editing(first, band),
      ),
  );
}
