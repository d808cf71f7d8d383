// The party, as the GM's forms offer it.

/** @import {PartyRow} from "../../protocol.js" */
import { isLeader, memberNames } from "../../core/names.js";
import { state } from "../../core/state.js";
import { quoted } from "../../core/words.js";
import { Refused } from "../../ui/refusals.js";
import { chips } from "./chips.js";
import { remembered } from "./remembered.js";

/**
 * @typedef {object} Somebody
 * @property {string} name A member's, or that of a character who is not being played.
 * @property {string} typed As a command takes it.
 * @property {string} label As the log names them.
 * @property {boolean} isMember
 * @property {PartyRow} [sheet]
 */

/** The members, players first, and then their other characters. @returns {Somebody[]} */
export function everybody() {
  const party = state.panels.modifiers?.party ?? [];
  const members = memberNames().map((name) => {
    const sheet = party.find(({ member, played }) => played && member === name);
    const label = sheet && sheet.name !== name ? `${sheet.name} (${name})` : name;
    return { name, typed: `@${name}`, label, isMember: true, sheet };
  });
  const others = party
    .filter(({ played }) => !played)
    .map((sheet) => {
      const { name, member } = sheet;
      return { name, typed: quoted(name), label: `${name} (${member})`, isMember: false, sheet };
    });
  return [...members, ...others];
}

/** Without the leaders who play nobody. */
export function adventurers() {
  return everybody().filter(
    ({ name, sheet }) => (sheet && sheet.name !== sheet.member) || !isLeader(name),
  );
}

/** A choice of a whole group, or of some people. One who has left stays chosen, and is refused,
 * so that nothing falls back to a wider audience.
 * @param {string} name @param {string} usual The group that is chosen at first. */
export function peopleChoice(name, usual) {
  const chosen = remembered(name, [usual]);
  return {
    /** @param {string} legend @param {[string, string][]} groups Words of a command, and labels. */
    draw(legend, groups) {
      const now = chosen.get();
      const isGroup = (/** @type {string} */ typed) => groups.some(([word]) => word === typed);
      const named = now.filter((typed) => !isGroup(typed));
      const people = new Map(named.map((typed) => [typed, typed.replace(/^@|"/g, "")]));
      const listed = adventurers().map(({ typed, name, sheet }) => ({
        typed,
        label: sheet?.name ?? name,
      }));
      for (const { typed } of listed) people.delete(typed);
      const gone = [...people].map(([typed, label]) => ({ typed, label }));
      return chips(legend, [
        ...groups.map(([key, label]) => ({
          key,
          label,
          on: now.includes(key),
          pick: () => chosen.set([key]),
        })),
        ...[...listed, ...gone].map(({ typed, label }) => {
          const on = named.includes(typed);
          const after = on ? named.filter((each) => each !== typed) : [...named, typed];
          return { key: `=${typed}`, label, on, pick: () => chosen.set(after) };
        }),
      ]);
    },
    /** As a command takes them. */
    typed() {
      if (!chosen.get().length) throw new Refused("Choose at least one.");
      return chosen.get().join(", ");
    },
  };
}
