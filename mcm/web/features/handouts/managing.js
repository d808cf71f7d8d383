// The dialogs that share, rename and remove a handout.

/** @import {HandoutRow} from "../../protocol.js" */
import { namesIn } from "../../core/names.js";
import { state } from "../../core/state.js";
import { shownThread } from "../../core/threads.js";
import { run } from "../../net/acts.js";
import { addressOf } from "../../net/hints.js";
import { button, field, note, submit, tick } from "../../ui/controls.js";
import { closeDialog, confirm, openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";
import { fetched } from "./fetching.js";
import { audience } from "./heading.js";
import { goTo } from "./place.js";
import { tidyTitle } from "./saving.js";
import { pickButton } from "./taking.js";

/** @param {HandoutRow} row */
export function openSharing(row) {
  const { id, title, by, shared = [], secret, picture, fog } = row;
  const members = state.panels.members?.members ?? [];
  const others = members.filter(({ name, leader }) => (by === null ? !leader : name !== state.me));
  const before = shared === "all" ? others.map(({ name }) => name) : shared;
  const names = [...new Set([...others.map(({ name }) => name), ...before])];
  // In a private thread "everyone" would be taken for its members, so they get the first button.
  const thread = shownThread();
  const near = others.filter(({ name, leader }) => leader || thread?.members.includes(name));
  const isApart = Boolean(thread?.private) && shared !== "all";
  const offersThread = isApart && near.length > 0;

  /** @param {Record<string, string>} values */
  async function share({ way, readers = "", cover }) {
    const picked =
      way === "thread" ? [...before, ...namesIn(near)] : readers.split(" ").filter(Boolean);
    if (way !== "all" && !picked.length && !shared.length)
      throw new Refused("Tick those who are to read it.");
    if (cover) await run(`*map cover #${id}`);
    if (way === "all") return run(`/handout share #${id} all`);
    if (!picked.length) return run(`/handout unshare #${id}`);
    const gone = before.filter((name) => !picked.includes(name));
    const added = picked.filter((name) => !before.includes(name));
    if (gone.length) await run(`/handout unshare #${id} ${listed(gone)}`);
    if (added.length) await run(`/handout share #${id} ${listed(added)}`);
  }

  const mayCover = picture && !fog && by === null && !shared.length;
  const toAll =
    shared === "all"
      ? "Show it to everyone again"
      : `Share with ${isApart ? "the whole room" : "everyone"}`;
  const takeBack = () => run(`/handout unshare #${id}`).then(closeDialog);
  openForm(
    `Share ${title}`,
    "Share",
    share,
    h("p.wide", { "data-unkept": true }, audience(row)),
    secret && h("p.wide.note", {}, "Players won't get its secret parts."),
    mayCover && tick("Cover it with fog first", "cover", {}, "For a map, to reveal bit by bit"),
    offersThread &&
      h("button.primary.wide", { name: "way", value: "thread" }, "Share with this thread"),
    h(`button.wide.${isApart ? "" : "primary"}`, { name: "way", value: "all" }, toAll),
    names.length > 0 && h("p.wide.note", {}, "Or only with:"),
    names.map((name) => tick(name, "readers", { value: name, checked: before.includes(name) })),
    names.length > 0 && h("button", { name: "way", value: "some" }, "Share with those ticked"),
    shared.length > 0 && button("Take it back", takeBack),
  );
}

/** @param {string[]} names */
function listed(names) {
  return names.map((name) => `@${name}`).join(" ");
}

/** @param {HandoutRow} row */
export function openMore(row) {
  const { id, at, title, mine, picture } = row;
  /** @param {string} label @param {string} warning @param {string} line */
  const afterAsking = (label, warning, line) =>
    button(label, () => confirm(label, warning, () => run(line)));
  function remove() {
    goTo({});
    return run(`/handout remove #${id} at=${at}`);
  }
  const warning = `“${title}” is removed for all its readers. Undo won't bring it back.`;
  const own = [
    button("Rename", () => rename(row)),
    pickButton(picture ? "Replace the picture" : "Add a picture", id),
    picture &&
      afterAsking("Remove the picture", "It is gone for good.", `/handout detach #${id}`),
    afterAsking(
      "Bring back the earlier text",
      "The text is as it was before its last change. Doing it again undoes that.",
      `/handout revert #${id} at=${at}`,
    ),
    button("Remove", () => confirm("Remove the handout", warning, remove)),
  ];
  const takeBack = afterAsking(
    "Take it back from all",
    "Only its author can read it then.",
    `/handout unshare #${id}`,
  );
  openDialog(
    title,
    h(
      "div.stack",
      {},
      picture && button("Download the picture", () => download(row)),
      mine ? own : state.leader && takeBack,
    ),
    mine && !picture && note("You can also drop a picture on the open handout."),
  );
}

/** @param {HandoutRow} row */
function rename({ id, title }) {
  openForm(
    "Rename",
    "Rename the handout",
    (values) => run(`/handout rename #${id} "${tidyTitle(values.title)}"`, {}, "title"),
    field("Title", "title", { value: title, required: true, autofocus: true, "data-unkept": true }),
    submit("Rename"),
  );
}

/** @param {HandoutRow} row */
async function download(row) {
  const { url } = await fetched(row);
  if (url) h("a", { href: addressOf(url), download: row.title }).click();
  closeDialog();
}
