// The top of a sheet: whose it is, and the way to the others.

/** @import {Sheet} from "../../protocol.js" */
/** @import {Shown} from "./viewing.js" */
import { titleOf } from "../../core/names.js";
import { state } from "../../core/state.js";
import { dotted } from "../../core/words.js";
import { button, iconButton, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openRest } from "../counters/rests.js";
import { fileGame } from "../games/game.js";
import { openEveryone, whose } from "./everyone.js";
import { openOwning, play } from "./owning.js";
import { openSheet, shown } from "./viewing.js";

const LONG_NAME = 14;

/** A member with no character and nobody else to look at gets none. */
export function switcher() {
  const { character, sheetless, others = [] } = state.panels.sheet ?? {};
  const now = shown();
  const isAway = Boolean(now && !now.isPlayed);
  if (!others.length && !isAway) return null;
  /** @param {string} label @param {boolean} isShown @param {string} [name] */
  const tab = (label, isShown, name) =>
    button(h("bdi", {}, label), () => openSheet(name), {
      "aria-pressed": isShown,
      "data-key": name ?? "=",
    });
  const visited = now && isAway && !others.includes(now.sheet) && now.sheet.name;
  return h(
    "div.of-sheet.switcher",
    { role: "group", "aria-label": "Whose sheet" },
    tab((character ?? sheetless)?.name ?? "Yours", !isAway),
    others.map((each) => tab(each.name, each === now?.sheet, each.name)),
    visited && tab(visited, true, visited),
  );
}

/** @param {Shown} now */
export function heading(now) {
  const { sheet, holder, isPlayed } = now;
  const { name, hidden, henchman, owner } = sheet;
  const mayPlay =
    holder.edit && !isPlayed && !hidden && !henchman && (owner === state.me || isFree(sheet));
  return [
    h(
      "div.sheet-top",
      {},
      h(
        "div.grow",
        {},
        h("h2.hero", { class: name.length > LONG_NAME ? "long" : "" }, h("bdi", {}, name)),
        note(about(now)),
      ),
      holder.isKept && mayRest(sheet) && button("Rest", () => openRest(holder)),
      iconButton("people", "All characters", () => openEveryone()),
      holder.edit &&
        (holder.isKept || isFree(sheet)) &&
        iconButton("more", `More for ${name}`, () => openOwning(now)),
    ),
    hidden &&
      h("p.secret.unseen-note", {}, icon("veil"), " Players find no sign of this character."),
    mayPlay &&
      h(
        "div.row",
        {},
        button(`Play ${name}`, () => play(name), { class: "primary" }),
      ),
  ];
}

/** In a game from a file, a rest only fills counters. @param {Sheet} sheet */
function mayRest({ hp, counters }) {
  if (fileGame()) return counters?.some(({ rest }) => rest === "short" || rest === "long");
  return hp !== undefined || counters !== undefined;
}

/** @param {Sheet} sheet */
function isFree({ name, free }) {
  return free || state.panels.sheet?.free?.includes(name);
}

/** @param {Shown} now */
function about({ sheet, holder, isPlayed }) {
  return dotted(
    !isPlayed && !sheet.hidden && whose(sheet),
    holder.edit ? titleOf(sheet.game) : "no sheet yet",
    holder.stats.level && `level ${holder.stats.level}`,
  );
}
