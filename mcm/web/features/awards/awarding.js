// Handing out experience, gold and things.

/** @import {peopleChoice} from "../screen/people.js" */
import { lineButton } from "../../composer/buttons.js";
import { behindScreen, state } from "../../core/state.js";
import { lineOf } from "../../core/words.js";
import { runAndShow } from "../../net/acts.js";
import { choice, field, iconButton, note, submit, tick } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { extras } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";
import { arg, Refused } from "../../ui/refusals.js";
import { withFilledOpen } from "../screen/folds.js";
import { adventurers } from "../screen/people.js";
import { remembered } from "../screen/remembered.js";

/** The experience of all unpaid fights when the prompt was last put away. */
const putAway = remembered("spoils", 0);

/** @param {ReturnType<typeof peopleChoice>} who */
export function awardForm(who) {
  /** @param {Record<string, string>} values */
  function award({ xp, gold, item, split, fight, goldIsXp, stat, amount }) {
    if (Boolean(stat) !== Boolean(amount))
      throw new Refused("Give both its name and how many.", stat ? "amount" : "stat");
    if (/[^\p{L}\p{N}_ ]/u.test(stat)) throw new Refused("Give only its name here.", "stat");
    if (!(xp || fight || gold || item || stat))
      throw new Refused("Give XP, gold or an item.", "xp");
    const points = [xp, fight && "fight", goldIsXp && gold && "gold"].filter(Boolean).join("+");
    const line = lineOf(
      "*award",
      who.typed(),
      split && "split",
      points && `xp=${points}`,
      gold && `gold=${gold}`,
      stat && `${stat.replaceAll(" ", "_")}=${amount}`,
      item && `item=${arg(item, "item")}`,
    );
    return runAndShow(line);
  }
  const last = state.panels.referee?.xp_fight;
  const element = form(
    "Award",
    award,
    who.draw("To", [["party", "The party"]]),
    field("XP", "xp", { type: "number" }),
    field("Gold", "gold", { type: "number" }),
    last
      ? h("div.wide", { "data-key": "fight" }, tick("Share out the last fight's XP too", "fight"))
      : null,
    tick("Split it among them", "split", {}, "Otherwise each gets that much."),
    h("div.wide", {}, field("Item", "item", { placeholder: "ruby; 3 torches" })),
    extras(
      "More to award",
      field("Something else", "stat", { placeholder: "silver" }),
      field("How many", "amount", { type: "number" }),
      tick("1 XP for each gold piece", "goldIsXp"),
    ),
    h("div.row.wide", {}, submit("Award")),
  );
  return withFilledOpen(element);
}

/** The experience that the server has counted and nobody has had. */
export function spoils() {
  const { xp_fight: last, xp_fights: all } = state.panels.referee ?? {};
  /** @param {string} words @param {number} xp @param {string} which */
  const row = (words, xp, which) =>
    h(
      "li.secret.spoils",
      { "data-key": which },
      h("p.grow", {}, h("b", {}, `${xp.toLocaleString("en")} XP`), h("small", {}, words)),
      lineButton("Share out", `*award party xp=${which}`, {
        "aria-label": `Share out the XP ${words}`,
      }),
    );
  return h(
    "ul.list",
    {},
    last ? row("of the last fight", last, "fight") : null,
    all && all !== last ? row("of all fights not yet awarded", all, "fights") : null,
  );
}

export function spoilsPrompt() {
  if (!behindScreen() || state.panels.order?.active) return null;
  const { xp_fight: last, xp_fights: all = 0 } = state.panels.referee ?? {};
  if (!last || putAway.get() === all) return null;
  return h(
    "div.prompt",
    {},
    h(
      "p.grow",
      {},
      h("span.label", {}, "The fight"),
      " ",
      h("b", {}, `${last.toLocaleString("en")} XP`),
    ),
    lineButton("Share out", "*award party xp=fight"),
    iconButton("close", "Leave the XP for later", () => putAway.set(all)),
  );
}

/** Put one item into somebody's hands. @param {string} item */
export function handOut(item) {
  openForm(
    `Give ${item}`,
    "Give an item",
    ({ who }) => runAndShow(`*award ${who} item=${arg(item)}`),
    choice(
      "To",
      "who",
      adventurers().map(({ typed, label }) => [typed, label]),
    ),
    submit("Give"),
    h("div.wide", {}, note("It looks like any other gift.")),
  );
}
