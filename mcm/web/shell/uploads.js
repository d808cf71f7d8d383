// Uploading files, each under a name that will do.

/** @import {Message} from "../core/message.js" */
import { forBuiltIn } from "../core/commands.js";
import { state } from "../core/state.js";
import { isSameName } from "../core/words.js";
import { confirmLine, offeringAName } from "../net/acts.js";
import { thisScreen } from "../net/asker.js";
import { send, showAnswer } from "../net/send.js";
import { field, iconButton, submit } from "../ui/controls.js";
import { onceClosed, openForm } from "../ui/dialog.js";
import { filePicker, stemOf } from "../ui/files.js";
import { arg, causeOf, nameInUse, refusalOf, Refused, withoutNextSteps } from "../ui/refusals.js";
import { toast } from "../ui/toast.js";
import { textOf } from "./file-text.js";

/** What is stored under its file's name, and the names in use.
 * @typedef {{kind: string, names: string[]}} Shelf */

/** @param {string} label @param {Shelf} shelf */
export function uploadButton(label, shelf) {
  return fileButton(label, false, (name, text) => upload(shelf, name, text));
}

/** Hands on each picked file in turn, until one fails.
 * @param {string} label @param {boolean} workbook An .xlsx file will do, and its text is base64.
 * @param {(name: string, text: string) => Promise<string>} take Gets the file's name without its
 * ending, and gives what went wrong, if anything. */
export function fileButton(label, workbook, take) {
  /** @param {File} file @param {() => boolean} isSameScreen @returns {Promise<string>} */
  const faultOf = (file, isSameScreen) =>
    textOf(file, workbook).then(
      (text) => (isSameScreen() ? take(stemOf(file.name), text) : "was not sent."),
      (error) => (error instanceof Refused ? error.message : Promise.reject(error)),
    );
  /** @param {File[]} files */
  async function takeAll(files) {
    const isSameScreen = thisScreen();
    for (const [index, file] of files.entries()) {
      const fault = await faultOf(file, isSameScreen);
      if (state.sharing) {
        if (fault) return toast("A file was not taken.", "fault");
        continue;
      }
      const left = files.slice(index + 1).map(({ name }) => name);
      const also = left.length ? `\nNot sent either: ${left.join(", ")}.` : "";
      if (fault) return toast(`${file.name} ${fault}${also}`, "fault");
      toast(`${file.name} is uploaded.`);
    }
  }
  return filePicker(label, takeAll, { multiple: true });
}

/** @param {Shelf} shelf @param {string} name @param {string} text
 * @returns {Promise<string>} What went wrong, if anything. */
async function upload(shelf, name, text) {
  /** @param {Record<string, string>} values */
  async function store({ name, replaces }) {
    checkIsFree(shelf, name, replaces);
    const reply = await send(`${forBuiltIn(`*${shelf.kind} add ${arg(name, "name")}`)}\n${text}`);
    if (reply.data?.argument === "name") throw refusalOf(reply);
    // A file's faults go into the log as well, where they stay while it is being mended.
    showAnswer(reply.code ? reply : { ...reply, text: withoutNextSteps(reply.text) });
    if (!reply.code) shelf.names.push(name);
    return reply;
  }
  /** @param {Record<string, string>} values */
  const tryName = (values) => offeringAName(values.name, shelf.kind, store(values));
  const reply = await tryName({ name }).catch((error) => {
    if (!(error instanceof Refused)) throw error;
    return state.sharing ? null : askForName(`Name this ${shelf.kind}`, name, tryName);
  });
  if (!reply) return "was not uploaded.";
  return reply.code ? `was not taken. ${causeOf(reply)}` : "";
}

/** A name in use is refused, with the offer to replace what has it.
 * @param {Shelf} shelf @param {string} name @param {string} [replaces] */
export function checkIsFree({ kind, names }, name, replaces) {
  const old = names.find((each) => isSameName(each, name));
  if (!old || replaces === old) return;
  throw nameInUse(`There is a ${kind} ${old} already.`, old);
}

/** @param {string} title @param {string} name
 * @param {(values: Record<string, string>) => Promise<Message>} tryName
 * @returns {Promise<Message | null>} Null if the dialog is closed instead. */
function askForName(title, name, tryName) {
  /** @type {Promise<Message | null>} */
  let latest = Promise.resolve(null);
  const form = openForm(
    title,
    title,
    (values) => (latest = tryName(values)),
    field("Name", "name", { value: name, required: true }),
    submit("Upload"),
  );
  form.reset();
  form.requestSubmit(); // This shows why its own name won't do.
  return onceClosed(form).then(() => latest.catch(() => null));
}

/** For what was uploaded. @param {string} kind @param {string} name */
export function removeButton(kind, name) {
  return iconButton("close", `Remove ${name}`, () =>
    confirmLine(
      `Remove ${name}`,
      `To use this ${kind} again, you will need its file.`,
      `*${kind} remove ${name}`,
    ),
  );
}
