// Handouts: the GM's notebook, a player's journal and what is shown to the table.

/** @import {Message, Reply} from "../../core/message.js" */
/** @import {Feature} from "../../core/registry.js" */
/** @import {ShownHandout} from "../../protocol.js" */
import { forBuiltIn } from "../../core/commands.js";
import { isInLog, log } from "../../core/entries.js";
import { state } from "../../core/state.js";
import { plain } from "../../core/words.js";
import { DONE, send } from "../../net/send.js";
import { fold, note } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { catching } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { extra } from "../more/shown.js";
import { handoutCard } from "./cards.js";
import { draftOf, startDrafts } from "./drafts.js";
import { editor } from "./editor.js";
import { startFetching } from "./fetching.js";
import { adding, list, startList, unsaved } from "./list.js";
import { startPictures } from "./picture.js";
import { goTo, handouts, layer, PANE, place, rowOf } from "./place.js";
import { reader, showHandout, startReader } from "./reader.js";
import { startSaving } from "./saving.js";
import { startTaking } from "./taking.js";
import { startUploading, uploadRows, uploads } from "./uploading.js";

/** @type {Feature} */
export default {
  panes: [{ name: PANE, label: "Notes", icon: "book", order: 25, isOffered: isInUse, layer }],
  parts: [
    { slot: "table", order: 25, draw: extra(firstHandout) },
    { slot: PANE, order: 10, draw: uploadRows },
    { slot: PANE, order: 20, draw: pane },
  ],
  cards: { "info/handout": handoutCard },
  names: { title: () => handouts().map(({ title }) => title) },
  typed: { "/handouts": listTyped, "/handout show": showTyped },
  starts: [
    startFetching,
    startDrafts,
    startSaving,
    startReader,
    startList,
    startPictures,
    startUploading,
    startTaking,
    () => log.listeners.push(pointOut),
  ],
};

/** Its card is in the main room, where a reader in a thread would miss it. @param {Message} event */
function pointOut(event) {
  const { kind, change, id } = event.data ?? {};
  if (kind !== "handout" || change !== "shared" || isInLog(event) || event.from === state.me) return;
  const act = () => catching(() => showHandout(id));
  toast(`${plain(event.text)} `, "news", { label: "Read it", act });
}

function isInUse() {
  const { id, draft } = place.get();
  const isOpen = Boolean(id || draftOf(draft));
  return isOpen || [handouts(), unsaved(), uploads()].some(({ length }) => length);
}

/** Until there is one, they have no tab. */
function firstHandout() {
  if (!state.panels.handouts || state.sharing || isInUse()) return null;
  const what = state.leader
    ? "Keep notes, and show letters, pictures and maps."
    : "Keep a journal, or show a picture.";
  const content = [note(what, " Nothing is shown until you share it."), adding()];
  return h("section", {}, fold("Handouts and notes", false, content));
}

function pane() {
  const draft = draftOf(place.get().draft);
  const row = rowOf(place.get().id);
  return draft ? editor(draft) : row ? reader(row) : list();
}

/** @param {string[]} words */
function listTyped(words) {
  if (words.length || !handouts().length) return null;
  goTo({});
  return DONE;
}

/** The server finds it, so that a title is read as it is everywhere.
 * @param {string[]} words */
async function showTyped(words) {
  /** @type {Reply<ShownHandout>} */
  const reply = await send(forBuiltIn(`/handout show ${words.join(" ")}`));
  const id = reply.data?.id;
  if (reply.code || !id) return reply;
  await catching(() => showHandout(id));
  return DONE;
}
