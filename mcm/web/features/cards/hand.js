// One's own hand, above the message box: tap cards, and then what to do with them.

/** @import {HeldCard} from "../../protocol.js" */
import { press } from "../../composer/buttons.js";
import { memberNames, whom } from "../../core/names.js";
import { cell, state } from "../../core/state.js";
import { counted } from "../../core/words.js";
import { button, note } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { face } from "./faces.js";

/** Places in a hand. They hold only for that very hand. */
const choice = cell({ of: "", places: /** @type {number[]} */ ([]) });

/** What the commands of a hand take as `at=`. */
export function handMark() {
  return `at=${state.panels.cards?.hand.length ?? 0}`;
}

export function ownHand() {
  const { hand = [], decks = [] } = state.panels.cards ?? {};
  if (!hand.length || state.sharing) return null;
  const of = JSON.stringify([state.room, hand]);
  const places = choice.get().of === of ? choice.get().places : [];
  const chosen = places.map((place) => hand[place]);
  /** @param {HeldCard} card @param {number} place */
  function pickable(card, place) {
    const isOn = places.includes(place);
    const others = places.filter((each) => each !== place);
    const flip = () => choice.set({ of, places: isOn ? others : [...others, place] });
    const from = decks.length > 1 && h("small", {}, card.deck);
    return button([face(card), from], flip, { "aria-pressed": isOn });
  }
  const isStuck = chosen.some(({ deck }) => !decks.find(({ name }) => name === deck)?.usable);
  return h(
    "details.hand",
    { open: true },
    h("summary", {}, `Your hand: ${counted(hand.length, "card")}`),
    h("div.held", { role: "group", "aria-label": "Your cards" }, hand.map(pickable)),
    isStuck
      ? note("That card is the main room's. Go there to use it.")
      : chosen.length > 0 && ways(chosen),
  );
}

/** @param {HeldCard[]} chosen */
function ways(chosen) {
  const [at, cards] = [handMark(), chosen.map(({ typed }) => typed)];
  // Each on its own line, since a name may hold a comma.
  const named = cards.join("\n");
  const pass = () =>
    openDialog(
      "Pass to whom?",
      note(`Only they will see ${cards.join(", ")}.`),
      h(
        "div.row",
        {},
        memberNames()
          .filter((name) => name !== state.me)
          .map((name) => button(name, () => press(`/pass ${at} ${whom(name)} ${named}`))),
      ),
    );
  return h(
    "div.row",
    {},
    button("Play", () => press(`/play ${at} ${named}`), { class: "primary" }),
    button("Discard", () => press(`/discard ${at} ${named}`)),
    button("Pass…", pass),
  );
}
