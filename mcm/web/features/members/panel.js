// Who is at the table, and what can be done for or to each of them.

/** @import {MemberRow} from "../../protocol.js" */
import { offer } from "../../composer/composer.js";
import { forBuiltIn } from "../../core/commands.js";
import { behindScreen, state } from "../../core/state.js";
import { dotted, hueOf } from "../../core/words.js";
import { confirmLine, runAndShow } from "../../net/acts.js";
import { button, iconButton, note, section } from "../../ui/controls.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { openInvite } from "./invite.js";

export function memberPanel() {
  const roster = state.panels.members;
  if (!roster) return null;
  const unlisted = roster.count - roster.members.length;
  return section(
    "At the table",
    h("ul.list", {}, roster.members.map(row)),
    unlisted > 0 && note(`And ${unlisted} more.`),
    behindScreen() && button([icon("plus"), "Invite players"], openInvite),
  );
}

/** @param {MemberRow} member */
function row(member) {
  const { name, leader, muted, online } = member;
  const presence = state.typing.includes(name) ? "typing…" : online ? "here" : "away";
  const notes = dotted(leader && "GM", name === state.me ? "you" : presence, muted && "muted");
  const isOther = name !== state.me;
  return h(
    `li.${online ? "here" : "away"}`,
    { "data-key": name, "data-hue": hueOf(name) },
    h("span.token", { "aria-hidden": true }, [...name][0]),
    h("p.grow", {}, h("bdi.name", {}, name), h("small", {}, notes)),
    isOther && iconButton("chat", `Whisper to ${name}`, () => offer(forBuiltIn(`/w @${name} `))),
    isOther && behindScreen() && iconButton("more", `Manage ${name}`, () => manage(member)),
  );
}

/** @param {MemberRow} member */
function manage({ name, leader, muted }) {
  /** @param {string} label @param {string} command */
  const atOnce = (label, command) =>
    button(label, () => runAndShow(`${command} @${name}`).then(closeDialog));
  /** @param {string} label @param {string} command @param {string} warning */
  const afterAsking = (label, command, warning) =>
    button(label, () => confirmLine(label, warning, `${command} @${name}`));
  openDialog(
    name,
    h(
      "div.stack",
      {},
      leader
        ? atOnce("Make a player again", "*demote")
        : afterAsking(
            "Make a co-leader",
            "*promote",
            `${name} will see all of this room's secrets, past ones too.`,
          ),
      muted ? atOnce("Unmute", "*unmute") : atOnce("Mute", "*mute"),
      afterAsking("Kick", "*kick", `${name} is put out, and can come back as any newcomer can.`),
      afterAsking("Ban", "*ban", `${name} is put out and kept out, until you type *unban ${name}.`),
    ),
  );
}
