// What becomes of a character: playing, renaming, giving, hiding and retiring it.

/** @import {Shown} from "./viewing.js" */
import { isLeader, memberNames } from "../../core/names.js";
import { state } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { run, runAndShow } from "../../net/acts.js";
import { button, choice, field, note } from "../../ui/controls.js";
import { closeDialog, confirm, openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending } from "../../ui/fields.js";
import { arg } from "../../ui/refusals.js";
import { openSheet } from "./viewing.js";

/** @param {string} name */
export async function play(name) {
  await runAndShow(`/char play ${quoted(name)}`);
  await openSheet();
}

/** @param {Shown} now */
export function openOwning({ sheet, holder, isPlayed }) {
  const { name, owner, hidden, henchman, free } = sheet;
  const named = quoted(name);
  const isOwn = owner === state.me && !hidden;

  /** @param {string} label @param {string} line */
  const atOnce = (label, line) => button(label, () => runAndShow(line).then(closeDialog));
  /** @param {string} label @param {string} warning @param {() => unknown} go */
  const afterAsking = (label, warning, go) => button(label, () => confirm(label, warning, go));
  openDialog(
    name,
    h(
      "div.stack",
      {},
      holder.isKept && button("Rename", () => openRenaming(name)),
      isOwn && henchman && !isPlayed && button("Play this one", () => play(name)),
      !isPlayed &&
        (isOwn || free || henchman || !holder.isKept) &&
        !hidden &&
        (henchman && owner
          ? atOnce("Leave at home", `/char henchman ${named} off`)
          : atOnce("Take along as a henchman", `/char henchman ${named} on`)),
      state.leader && !hidden && button("Give to a player", () => openGiving(name, owner)),
      state.leader &&
        !hidden &&
        (isLeader(owner) || free) &&
        atOnce("Hide from the players", `*characters hide ${named}`),
      hidden &&
        afterAsking(
          "Show to the players",
          `Everyone will be able to read ${name}'s stats and notes.`,
          () => runAndShow(`*characters show ${named}`),
        ),
      holder.isKept &&
        afterAsking(
          "Retire",
          `${name} is removed for good, with all actions and items.`,
          async () => {
            await runAndShow(`/char retire ${named}`);
            await openSheet();
          },
        ),
    ),
  );
}

/** @param {string} old */
function openRenaming(old) {
  /** @param {Record<string, string>} values */
  async function rename({ name }) {
    if (name === old) return;
    const wasPlayed = old === state.panels.sheet?.character?.name;
    await run(`/char rename ${arg(name, "name")} who=${quoted(old)}`, {}, "name");
    if (!wasPlayed) await openSheet(name);
  }
  const name = field("New name", "name", {
    required: true,
    autofocus: true,
    value: old,
    autocapitalize: "words",
  });
  openForm(`Rename ${old}`, `Rename ${old}`, rename, name, ending("Rename"));
}

/** @param {string} name @param {string | null} owner */
function openGiving(name, owner) {
  const players = memberNames().filter((each) => each !== owner);
  openForm(
    `Give ${name} away`,
    `Give ${name} away`,
    ({ player }) => runAndShow(`*characters give @${player} ${quoted(name)}`, {}, "player"),
    choice("To", "player", [["", "Choose…"], ...players]),
    h("div.wide", {}, note("They get the whole sheet, and play it unless they play another.")),
    ending("Give"),
  );
}
