// Files that are dropped, pasted or picked. None is shared by that alone.

/** @import {Reply} from "../../core/message.js" */
/** @import {HandoutReply, HandoutRow, HandoutsPanel} from "../../protocol.js" */
/** @import {Upload} from "./uploading.js" */
import { state } from "../../core/state.js";
import { isSameName } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { ask } from "../../net/socket.js";
import { textForABox } from "../../shell/file-text.js";
import { sidePane } from "../../shell/side.js";
import { closeDialog, confirm } from "../../ui/dialog.js";
import { filePicker, stemOf } from "../../ui/files.js";
import { catching, refusalOf, Refused } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { draftOf } from "./drafts.js";
import { append } from "./editor.js";
import { goTo, PANE, place, rowOf } from "./place.js";
import { tidyTitle } from "./saving.js";
import { enqueue, sendPicture, uploads } from "./uploading.js";

const PICTURES = "image/png,image/jpeg,image/webp,image/gif";
const TEXT = /\.(md|markdown|txt)$/i;
/** The server tells by a file's bytes, so one with no ending is sent too. */
const MAY_BE_A_PICTURE = /^[^.]*$|\.(png|jpe?g|jfif|webp|gif)$/i;
const LONGEST_TITLE = 70;

export function startTaking() {
  // These come after the zones that take other files, such as characters.
  addEventListener("dragover", (event) => {
    if (!isForUs(event, event.dataTransfer)) return;
    event.preventDefault();
    document.body.classList.add("taking");
  });
  addEventListener("dragleave", () => document.body.classList.remove("taking"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("taking");
    if (isForUs(event, event.dataTransfer)) arrive(event, event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    const data = /** @type {ClipboardEvent} */ (event).clipboardData;
    // Word and Excel add a picture of the words that were copied.
    const words = data?.getData("text/plain").trim();
    const isWords = words && ![...(data?.files ?? [])].some(({ name }) => words.includes(name));
    if (isForUs(event, data) && !isWords) arrive(event, data);
  });
}

/** @param {Event} event @param {DataTransfer | null} data */
function isForUs({ defaultPrevented }, data) {
  const isFree = !defaultPrevented && !document.querySelector("dialog[open]");
  return isFree && state.panels.handouts && data?.types.includes("Files");
}

/** @param {Event} event @param {DataTransfer | null} data */
function arrive(event, data) {
  event.preventDefault();
  const files = [...(data?.files ?? [])];
  const isOnPane = sidePane() === PANE && event.target instanceof Element;
  const open = isOnPane && event.target.closest("#side") ? place.get() : {};
  const draft = draftOf(open.draft);
  const row = rowOf(open.id ?? draft?.id);
  const [file] = files.length === 1 ? files : [];
  catching(async () => {
    if (state.sharing) throw new Refused("Turn off Hide secrets to add a handout.");
    if (file && draft && TEXT.test(file.name)) return append(await bodyOf(file));
    if (file && row?.mine && isPicture(file)) return attach(file, row.id);
    takeAll(files, event.type === "paste");
  });
}

/** @param {string} label @param {string} [id] The handout that a picture is for. */
export function pickButton(label, id) {
  if (id) return filePicker(label, ([file]) => attach(file, id), { accept: PICTURES });
  return filePicker(label, takeAll, { accept: `${PICTURES},.md,.markdown,.txt`, multiple: true });
}

/** @param {File} file */
function isPicture({ name, type }) {
  return type.startsWith("image/") || MAY_BE_A_PICTURE.test(name);
}

/** @param {File} file */
function bodyOf(file) {
  return textForABox(file, "That file");
}

/** It asks first if others would see it, or a picture would be lost.
 * @param {File} file @param {string} id */
function attach(file, id) {
  const row = rowOf(id);
  if (!row) return;
  const warnings = [
    row.shared?.length && "This handout is shared, so its readers see the picture at once.",
    row.picture && "Its present picture is lost for good.",
  ].filter(Boolean);
  const words = `#${id}${row.picture ? " replace=on" : ""}`;
  const go = () =>
    enqueue(file, async (upload) => {
      const now = upload.isInDoubt && (await handoutsNow()).find((each) => each.id === id);
      const hasArrived = now && now.picture && now.picture.id !== row.picture?.id;
      if (!hasArrived) await sendPicture(upload, words);
    });
  closeDialog();
  if (warnings.length) confirm("Put the picture in", warnings.join(" "), go);
  else go();
}

/** Each becomes a handout of its own. @param {File[]} files @param {boolean} [isPasted] */
function takeAll(files, isPasted = false) {
  for (const file of files)
    enqueue(file, async (upload) => {
      const name = isPasted && /^image\.\w+$/.test(file.name) ? "Pasted picture" : file.name;
      const handout = await makeHandout(upload, name);
      const isWaitedFor = state.pane === PANE && !place.get().id && !place.get().draft;
      if (state.sharing || upload.room !== state.room) return;
      if (files.length === 1 && isWaitedFor) goTo({ id: handout?.id });
      else if (!isWaitedFor) toast(`“${handout?.title}” is added, and not shared.`);
    });
  if (sidePane() !== PANE || !place.get().draft) goTo({});
}

/** @param {Upload} upload @param {string} name */
async function makeHandout(upload, name) {
  const { file, isInDoubt } = upload;
  const isText = TEXT.test(file.name);
  if (!isText && !isPicture(file))
    throw new Refused("A handout is a PNG, JPEG, WebP or GIF picture, or a .md or .txt file.");
  const rows = await handoutsNow();
  const namesake = rows.find(({ mine, title }) => mine && title === upload.title);
  if (isInDoubt && namesake?.picture) return namesake;
  upload.title = freeTitle(name, [...rows, ...uploads().filter((each) => each !== upload)]);
  const title = `"${upload.title}"`;
  const body = isText && (await bodyOf(file));
  upload.check();
  /** @type {Reply<HandoutReply>} */
  const reply = await (body ? run(`/handout add ${title}\n${body}`) : sendPicture(upload, title));
  return reply.data?.handout;
}

/** The panel may lag behind a connection that has just come back.
 * @returns {Promise<HandoutRow[]>} */
async function handoutsNow() {
  /** @type {Reply<HandoutsPanel>} */
  const reply = await ask("/handouts", { room: state.room });
  if (reply.code || !reply.data) throw refusalOf(reply);
  return reply.data.handouts;
}

/** A title in use would put the file into that handout, which may be shared.
 * @param {string} name @param {{title: string}[]} others */
function freeTitle(name, others) {
  const words = tidyTitle(stemOf(name).replaceAll("_", " ")) || "Untitled";
  const stem = [...words].slice(0, LONGEST_TITLE).join("").trim();
  for (let number = 1; ; number++) {
    const title = number > 1 ? `${stem} ${number}` : stem;
    if (!others.some((each) => isSameName(each.title, title))) return title;
  }
}
