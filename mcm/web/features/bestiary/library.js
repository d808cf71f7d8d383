// The server's library: its sources with their credit, and the admin's download of the SRD.

/** @import {Message} from "../../core/message.js" */
/** @import {DownloadData, SourceRow} from "../../protocol.js" */
import { cell, state } from "../../core/state.js";
import { counted, dotted } from "../../core/words.js";
import { confirmLine } from "../../net/acts.js";
import { ask } from "../../net/socket.js";
import { button, note } from "../../ui/controls.js";
import { liveBody, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { causeOf } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";

const SRD = "srd";
const FRESH_MILLISECONDS = 30_000;
const CUT_OFF = "The server did not answer. The download may still finish, so look again shortly.";

/** Null until they are known. */
const sources = cell(/** @type {SourceRow[] | null} */ (null));
/** From 0 to 1 while a download runs. */
const progress = cell(/** @type {number | null} */ (null));
const fault = cell("");
/** What is done once the library has grown. @type {(() => unknown)[]} */
export const whenStocked = [];
const body = liveBody(contents);
let readAt = -Infinity;

export function openLibrary() {
  fault.set("");
  openDialog("Library", body());
  readSources().then((why) => why && fault.set(why));
}

/** @returns {Promise<string>} What went wrong, if anything. */
async function readSources() {
  readAt = performance.now();
  const reply = await ask("/library");
  if (reply.code) return causeOf(reply);
  sources.set(reply.data.sources);
  return "";
}

/** Whether the SRD is yet to be downloaded. */
export async function lacksSrd() {
  if (performance.now() - readAt > FRESH_MILLISECONDS) await readSources();
  return isLacking();
}

function isLacking() {
  return sources.get()?.every(({ name }) => name !== SRD) ?? false;
}

/** For a search that found nothing. @param {string} more Such as "334 monsters". */
export function srdHint(more) {
  return state.admin
    ? h("div", {}, button(`Get the SRD's ${more}`, openLibrary, { class: "link" }))
    : note(`The server's admin can add the SRD's ${more}, under their name.`);
}

/** It goes past the outbox, which would hold up the admin's other lines and try it six times. */
export async function download() {
  if (progress.get() !== null) return;
  fault.set("");
  progress.set(0);
  const reply = await ask(`/library add ${SRD}`);
  progress.set(null);
  if (reply.code) fault.set(reply.code === "lost" ? CUT_OFF : causeOf(reply));
  else {
    sources.set(reply.data.sources);
    for (const act of whenStocked) act();
  }
  if (body().isConnected) return;
  toast(fault.get() || "The SRD is in the library.", reply.code ? "fault" : "news");
}

/** @param {Message<DownloadData>} notice */
export function progressed({ data }) {
  if (data && progress.get() !== null) progress.set(data.done / data.total);
}

function contents() {
  const list = sources.get();
  return [
    list?.length === 0 && note("It is empty, so rooms have the starter set and what they paste."),
    h("ul.sources", { "data-key": "sources", "aria-live": "polite" }, list?.map(source)),
    isLacking() && srdOffer(),
    h("p.fault", { role: "alert", "data-key": "fault" }, fault.get()),
  ];
}

/** @param {SourceRow} row */
function source({ name, monsters, spells, credit }) {
  const warning = "Every room loses its monsters and spells, but keeps those that are in play.";
  function remove() {
    readAt = -Infinity;
    confirmLine(`Remove ${name}`, warning, `/library remove ${name}`);
  }
  const holds = dotted(
    monsters && counted(monsters, "monster"),
    spells && counted(spells, "spell"),
  );
  return h(
    "li",
    { "data-key": name },
    h(
      "div.setting",
      {},
      h("p.grow", {}, h("b", {}, name === SRD ? "SRD" : name), " ", h("small", {}, holds)),
      state.admin && button("Remove", remove, { class: "link", "aria-label": `Remove ${name}` }),
    ),
    credit && note(credit),
  );
}

function srdOffer() {
  const done = progress.get();
  const words = done === 1 ? "Reading it…" : `Downloading… ${Math.round(100 * (done ?? 0))}%`;
  const way =
    done === null
      ? h("div", {}, button("Download the SRD", download, { class: "primary" }))
      : h("label.field", {}, h("span", {}, words), h("progress", { value: done }));
  return h(
    "div.stack",
    { "data-key": "offer" },
    h("p", {}, "5e's System Reference Document has 334 monsters and 319 spells, for every room."),
    state.admin ? way : note("The server's admin can add it, under their name."),
    state.admin && note("The server fetches 2 MB from the 5e-database project."),
  );
}
