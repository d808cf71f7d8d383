// Whom a typed whisper names, and picking them instead.

import { builtInName, commandOf, forBuiltIn, isCommand } from "../core/commands.js";
import { memberNames } from "../core/names.js";
import { state } from "../core/state.js";
import { isSameName } from "../core/words.js";
import { submit, tick } from "../ui/controls.js";
import { closeDialog, openForm } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { Refused } from "../ui/refusals.js";

/** Null for any other line. @param {string} line */
export function whisperIn(line) {
  const found = commandOf(line);
  if (!found || builtInName(found.command) !== "/w") return null;
  const [, names = "", words = ""] = found.rest.match(/^\s*((?:"[^"]*"|\S)*)\s?(.*)$/s) ?? [];
  return { to: names.replace(/[@"]/g, "").split(",").filter(Boolean), words };
}

/** Tick who is to hear the box's words.
 * @param {string} line @param {(line: string) => void} reword */
export function pickHearers(line, reword) {
  const { to, words } = whisperIn(line) ?? { to: [], words: isCommand(line) ? "" : line };
  const others = memberNames().filter((name) => name !== state.me);
  const isNamed = (/** @type {string} */ name) => to.some((each) => isSameName(each, name));
  openForm(
    "Whisper to",
    "Whisper to",
    ({ hearers }) => {
      if (!hearers) throw new Refused("Tick at least one.");
      closeDialog();
      reword(`${forBuiltIn("/w ")}${hearers.replaceAll(" ", ",")} ${words}`);
    },
    others.map((name) => tick(name, "hearers", { value: `@${name}`, checked: isNamed(name) })),
    h("p.note.wide", { "data-unkept": true }, "Only they will read it. Each sees who else did."),
    submit("Whisper"),
  );
}
