// A leader opens a thread, says who is in it, and closes or reveals it.

/** @import {Reply} from "../../core/message.js" */
/** @import {ThreadRow, ThreadsReply} from "../../protocol.js" */
import { isLeader, memberNames } from "../../core/names.js";
import { cell, state } from "../../core/state.js";
import { readersOf, threadNamed } from "../../core/threads.js";
import { confirmLine, run } from "../../net/acts.js";
import { goToLine } from "../../net/room.js";
import { ask } from "../../net/socket.js";
import { button, field, note, submit, tick } from "../../ui/controls.js";
import { closeDialog, liveBody, openDialog, openForm } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";

const managed = cell("");
const body = liveBody(() => {
  const row = threadNamed(managed.get());
  return row && controls(row);
});

export function openNewThread() {
  const summary = h("p.note.wide", { "data-unkept": true, "aria-live": "polite" });
  const players = memberNames().filter((name) => !isLeader(name));
  const form = openForm(
    "Open a thread",
    "Open a thread",
    async (values) => {
      const opened = await openThread(values);
      // Someone who has closed the form may be typing for the thread that they are in.
      if (opened && form.isConnected) goToLine(state.room, undefined, opened);
    },
    field("Name", "name", {
      required: true,
      maxlength: 32,
      autofocus: true,
      placeholder: "cellar",
    }),
    h(
      "fieldset.wide",
      {},
      h("legend", {}, "Who is in it"),
      tick("Everyone", "all", { onchange: choose }),
      players.map((name) => tick(name, "players", { value: `@${name}`, onchange: choose })),
    ),
    summary,
    submit("Open it"),
  );
  /** Everyone and some exclude each other. @param {{target: HTMLInputElement}} event */
  function choose({ target }) {
    for (const box of form.querySelectorAll("input"))
      if (box.type === "checkbox" && box.name !== target.name) box.checked = false;
    describe();
  }
  function describe() {
    const values = new FormData(form);
    const members = values.getAll("players").map((each) => String(each).slice(1));
    const row = { name: "", private: true, revealed: false, closed: false, member: true, members };
    const words = `Private: only ${readersOf(row)} will know that it exists.`;
    show(summary, values.has("all") ? "The whole room will read it." : words);
  }
  describe();
}

/** With nobody ticked it is the leaders' alone, so that a slip publishes nothing.
 * @param {Record<string, string>} values */
async function openThread({ name, all, players }) {
  const { room } = state;
  const spelt = name.replace(/\s+/g, " ");
  if (/["“”„]/.test(spelt)) throw new Refused("A name can't hold double quotes.", "name");
  if (threadNamed(spelt)?.closed)
    throw new Refused("A closed thread has that name. Reopen it, or choose another.", "name");
  const who = all ? "all" : (players ?? `@${state.me}`).replaceAll(" ", ",");
  await run(`*thread open "${spelt}" ${who}`, {}, "name");
  /** The server may spell it otherwise. @type {Reply<ThreadsReply>} */
  const { data } = await ask("/threads", { room });
  return data?.threads?.at(-1)?.name;
}

/** @param {string} name */
export function manage(name) {
  managed.set(name);
  openDialog(`The thread ${name}`, body());
}

/** @param {ThreadRow} row */
function controls(row) {
  const { name, closed } = row;
  const players = memberNames().filter((each) => !isLeader(each));
  /** @param {string} verb */
  const change = (verb) => () => run(`*thread ${verb} "${name}"`).then(closeDialog);
  return [
    note(`${closed ? "It is closed, and can be read by" : "It is for"} ${readersOf(row)}.`),
    row.private &&
      !closed &&
      h(
        "ul.thread-list",
        {},
        players.map((each) => player(row, each)),
      ),
    row.private &&
      !closed &&
      note("A newcomer reads it from now on. Someone who is taken out keeps what they saw."),
    h(
      "div.row",
      {},
      closed ? button("Reopen it", change("open")) : button("Close it", change("close")),
      row.private && button("Reveal it…", () => askToReveal(name)),
    ),
  ];
}

/** @param {ThreadRow} row @param {string} name */
function player(row, name) {
  const isIn = row.members.includes(name);
  const [label, verb] = isIn ? ["Take out", "remove"] : ["Add", "add"];
  return h(
    "li",
    { "data-key": name },
    h("p.grow", {}, h("bdi", {}, name), h("small", {}, isIn ? "in it" : "not in it")),
    button(label, () => run(`*thread ${verb} "${row.name}" @${name}`), {
      "aria-label": `${label} ${name}`,
    }),
  );
}

/** @param {string} name */
function askToReveal(name) {
  confirmLine(
    "Reveal the thread",
    `Everyone in ${state.room}, and whoever joins later, will be able to read ${name} from its ` +
      "first line: its name, who was in it, all that was said and rolled there, and what became " +
      "of the characters. Whispers, and what only leaders saw, stay secret. This can't be undone.",
    `*thread reveal "${name}"`,
  );
}
