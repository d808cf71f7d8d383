// Sending a character's file, however large, and the question that comes back.

/** @import {Message} from "../../core/message.js" */
/** @import {ErrorData, ImportChange, ImportReply} from "../../protocol.js" */
import { forBuiltIn } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { runAsGiven } from "../../net/acts.js";
import { fitsInAFrame } from "../../net/outbox.js";
import { thisScreen } from "../../net/asker.js";
import { send, showAnswer } from "../../net/send.js";
import { base64Of } from "../../shell/decoding.js";
import { wholeTextOf } from "../../shell/file-text.js";
import { button, field, note, submit } from "../../ui/controls.js";
import { closeDialog, confirm, openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { filePicker } from "../../ui/files.js";
import { arg, causeOf, refusalOf, Refused } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";

export const OWN = "/char import";
export const PARTY = "*characters import";

const LARGEST_BYTES = 8 * 1024 * 1024;
const LARGEST_UNPACKED = 50_000;
const TOO_LARGE = "is too large. A character file can have 8 MiB, and 700 kB once it is packed.";

/** @param {string} label @param {string} line */
export function importButton(label, line) {
  return filePicker(label, (files) => importFiles(files, line), { multiple: line !== OWN });
}

/** Each in turn, until one fails or needs an answer. @param {File[]} files @param {string} line */
export async function importFiles(files, line) {
  const isSameScreen = thisScreen();
  for (const [index, file] of files.entries()) {
    const left = files.slice(index + 1).map(({ name }) => name);
    const also = left.length ? `\nNot sent yet: ${left.join(", ")}.` : "";
    try {
      const body = await bodyOf(file);
      if (!isSameScreen()) throw new Refused("was not sent.");
      if (!(await sendFile(line, body))) return also && toast(also.trim());
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const why = state.sharing ? "A file was not taken." : `${file.name} ${error.message}${also}`;
      return toast(why, "fault");
    }
  }
}

/** @param {File} file */
async function bodyOf(file) {
  if (file.size > LARGEST_BYTES) throw new Refused(TOO_LARGE);
  const text = await wholeTextOf(file, true);
  const body = text.length > LARGEST_UNPACKED ? await packed(text) : text;
  if (!fitsInAFrame(body)) throw new Refused(TOO_LARGE);
  return body;
}

/** As gzip, in base64. @param {string} text */
async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  return base64Of(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** @param {string} line @param {string} body @param {true} [insists]
 * @returns {Promise<boolean>} False if a dialog now asks something. */
async function sendFile(line, body, insists) {
  /** @type {Message<ImportReply & ErrorData>} */
  const reply = await send(`${forBuiltIn(line)}\n${body}`, { insists });
  if (reply.code === "held_back")
    confirm("Import it anyway", causeOf(reply), () => sendFile(line, body, true));
  else if (reply.data?.argument === "name") askForName(causeOf(reply), line, body);
  else if (reply.code || !reply.data?.question) return tell(reply);
  return false;
}

/** A file's faults go into the log as well, where they stay while it is being mended.
 * @param {Message<ImportReply & ErrorData>} reply */
function tell(reply) {
  showAnswer(reply);
  if (reply.code) throw new Refused(`was not taken. ${causeOf(reply)}`);
  const { added = 0, updated = 0, remarks = [] } = reply.data ?? {};
  const news = added + updated ? "The file is imported." : "The file changes nothing.";
  toast(remarks.length ? `${news} The log says what to know of it.` : news);
  return true;
}

/** @param {string} why @param {string} line @param {string} body */
function askForName(why, line, body) {
  /** @param {Record<string, string>} values */
  async function rename({ name }) {
    const reply = await send(`${forBuiltIn(line)} name=${arg(name, "name")}\n${body}`);
    if (reply.code) throw refusalOf(reply, {}, "name");
    if (!reply.data?.question) tell(reply);
  }
  const name = field("Name", "name", { required: true, autocapitalize: "words" });
  openForm("Give it another name", "Another name", rename, note(why), name, submit("Import"));
}

/** Follows any import, typed or not. @param {Message<ImportReply>} reply */
export function askIfNeeded({ data }) {
  if (!data?.question || state.sharing) return;
  const { question, characters, added, updated, remarks } = data;
  /** @param {string} line */
  async function answer(line) {
    const reply = await runAsGiven(line);
    closeDialog();
    if (line === question.yes) tell(reply);
  }
  const more = added + updated - characters.length;
  openDialog(
    "Import these changes?",
    h(
      "div.import-changes",
      { tabindex: 0, role: "group", "aria-label": "What would change" },
      characters.map((each) => [
        h("h3", {}, h("bdi", {}, each.name), each.new && " is new"),
        each.changes.length > 0 && h("dl", {}, each.changes.flatMap(changeRow)),
      ]),
      more > 0 && h("p", {}, `…and ${more} more.`),
      remarks.map((each) => note(each)),
    ),
    updated > 0 && note("Wounds, spent counters and effects stay as they are."),
    h(
      "div.row",
      {},
      button("Import", () => answer(question.yes), { class: "primary" }),
      button("Leave as it is", () => answer(question.no)),
    ),
  );
}

/** @param {ImportChange} change */
function changeRow({ what, was, now }) {
  const words = was === null ? `new: ${now}` : now === null ? "taken off" : `${was} → ${now}`;
  return [h("dt", {}, what), h("dd", {}, words)];
}

/** The server takes the page for a program, which it asks only when told to.
 * @param {string[]} _ @param {string} line */
export function typedForTheParty(_, line) {
  const bare = /^(\s*\S+\s+import)(?![^\n]*\b(?:ask|now|yes|no)\b)(?=[^\n{[]*\n)/i;
  return bare.test(line) ? send(line.replace(bare, "$1 ask")) : null;
}
