// Shows how a file is read, and lets the GM correct that before anything is kept.

/** @import {Choices} from "./corrections.js" */
/** @import {EntryRow, TablePreview} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { nearName } from "../../core/words.js";
import { offeringAName, run } from "../../net/acts.js";
import { ask } from "../../net/socket.js";
import { checkIsFree } from "../../shell/uploads.js";
import { field, note, submit } from "../../ui/controls.js";
import { closeDialog, onceClosed, openDialog } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { arg, causeOf, Refused } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { corrections, optionsOf, tableChoice } from "./corrections.js";

const TITLE = "Check this table";

/** @param {string} name @param {string} text @param {string} access Empty for the default.
 * @returns {Promise<string>} What went wrong, in words that follow the file's name. */
export async function previewAndKeep(name, text, access) {
  const { room, thread } = state;
  /** @param {Choices} choices */
  const check = (choices) => ask(`*table check ${optionsOf(choices)}\n${text}`, { room });
  /** @type {Choices} */
  let choices = {};
  let reply = await check(choices);
  if (!reply.code && reply.data?.table === null) reply = await check((choices = { table: "1" }));
  if (reply.code) return `was not taken. ${causeOf(reply)}`;
  if (state.sharing || room !== state.room || thread !== state.thread) return "was not uploaded.";

  /** @type {TablePreview} */
  let preview = reply.data;
  let isKept = false;
  const reading = h("div.reading");
  const nameField = field("Name", "name", { value: name, required: true });
  const nameBox = /** @type {HTMLInputElement} */ (nameField.querySelector("input"));

  function draw() {
    show(
      reading,
      tableChoice(preview, choose),
      h("div", { role: "status", "data-key": "read" }, ...readOut(preview)),
      corrections(preview, choices, choose),
    );
  }

  /** @param {Choices} wanted */
  async function choose(wanted) {
    choices = wanted;
    element.setAttribute("aria-busy", "true");
    const answer = await check(wanted);
    if (choices !== wanted) return;
    element.removeAttribute("aria-busy");
    const { table } = preview;
    preview = answer.code ? { ...preview, fault: causeOf(answer) } : answer.data;
    if (preview.table !== table) nameBox.value = titleOf(preview) || name;
    draw();
  }

  /** @param {Record<string, string>} values */
  async function keep({ name, replaces }) {
    if (element.hasAttribute("aria-busy")) throw new Refused("Wait until it has been read.");
    if (preview.fault) throw new Refused("It can't be kept as it is read now.");
    const names = state.panels.tables?.tables.map((table) => table.name) ?? [];
    checkIsFree({ kind: "table", names }, name, replaces);
    const line = `*table add ${arg(name, "name")} ${access} ${optionsOf(choices)} sure=yes`;
    return run(`${line}\n${text}`);
  }

  /** @param {Record<string, string>} values */
  async function keepAndGoOn(values) {
    await offeringAName(values.name, "table", keep(values));
    isKept = true;
    const next = (preview.table ?? 0) + 1;
    if (!element.isConnected) return;
    if (next > preview.tables.length) return closeDialog();
    toast(`${values.name} is kept. This is the file's next table.`);
    await choose({ table: String(next) });
  }

  const element = form(TITLE, keepAndGoOn, reading, nameField, submit("Keep it"));
  nameBox.value = (preview.tables.length === 1 && name) || titleOf(preview) || name;
  draw();
  openDialog(TITLE, element);
  await onceClosed(element);
  return isKept ? "" : "was not uploaded.";
}

/** @param {TablePreview} preview */
function titleOf({ tables, table }) {
  const title = table ? tables[table - 1] : "";
  return /[^\p{L}\p{N}_-]/u.test(title) ? nearName(title, "table") : title;
}

/** @param {TablePreview} preview */
function readOut({ fault, doubts, remarks, entries, count, dice }) {
  if (fault) return [h("p.fault", {}, withoutOptions(fault))];
  const isRolled = entries.some(({ roll }) => roll);
  const heads = [isRolled && dice, "Chance", "Players get"].filter(Boolean);
  return [
    doubts.map((doubt) => h("p.doubt", {}, withoutOptions(doubt))),
    h(
      "table.entries",
      {},
      h("thead", {}, h("tr", {}, heads.map((words) => h("th", { scope: "col" }, words)))),
      h("tbody", {}, entries.map(entryRow)),
    ),
    count > entries.length && note(`…and ${count - entries.length} more.`),
    remarks.map((remark) => note(remark)),
  ];
}

/** @param {EntryRow} entry */
function entryRow({ roll, chance, text, note: secret }) {
  const percent = chance > 0 && chance < 0.0001 ? "<0.01" : Number((chance * 100).toPrecision(3));
  return h(
    "tr",
    {},
    roll && h("td", {}, roll),
    h("td", {}, `${percent}%`),
    h("td", {}, h("span", {}, text), secret && h("small.secret", {}, `Only you: ${secret}`)),
  );
}

/** Advice on what to type is left out, since the controls stand for it. @param {string} words */
function withoutOptions(words) {
  const [first, ...rest] = words.split(/(?<=\.\s)/);
  const isAdvice = /\b(table|text|roll|weight|heading|dice)=/;
  return [first, ...rest.filter((sentence) => !isAdvice.test(sentence))].join("").trim();
}
