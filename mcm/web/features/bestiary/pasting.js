// Pasting or dropping stat blocks, and seeing how they are read before any is kept.

/** @import {Message} from "../../core/message.js" */
/** @import {BestiaryReading} from "../../protocol.js" */
import { counted, dotted } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { asker } from "../../net/asker.js";
import { fitsInAFrame } from "../../net/outbox.js";
import { textForABox } from "../../shell/file-text.js";
import { note, submit } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { filePicker, takeDrops } from "../../ui/files.js";
import { form, formChanged } from "../../ui/forms.js";
import { causeOf } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";
import { inBrief, remarked, statBlock } from "./block.js";
import { showEntry } from "./entry.js";

const PAUSE_MILLISECONDS = 450;
const TOO_LONG = "That is too long for one paste. The server's host can add it to the library.";

/** @param {() => unknown} showAll What follows when several are kept.
 * @param {string} [start] The text to begin with. @param {() => unknown} [kept] */
export function openPaste(showAll, start = "", kept = undefined) {
  const box = /** @type {HTMLTextAreaElement} */ (
    h("textarea.pasted", {
      name: "body",
      "aria-label": "Stat block",
      placeholder: "Paste one or several: 5e, old school or JSON. Or drop a file here.",
      rows: 6,
      spellcheck: "false",
      autofocus: true,
      oninput: () => read(),
    })
  );
  const preview = h("div.wide.preview");
  const keepButton = submit("Keep it");
  /** The files that the text is from, until it is edited. */
  let from = "";
  const check = asker(checked, PAUSE_MILLISECONDS);

  /** Only what has been shown can be kept. @param {string} [files] */
  function read(files = "") {
    const [text, fits] = [box.value.trim(), fitsInAFrame(`*bestiary check\n${box.value}`)];
    from = files;
    keepButton.toggleAttribute("disabled", true);
    preview.setAttribute("aria-busy", String(Boolean(text) && fits));
    check(text && fits ? `*bestiary check\n${text}` : "");
    if (!text || !fits) show(preview, !fits && faultOf(TOO_LONG));
  }

  /** @param {Message} reply */
  function checked(reply) {
    preview.setAttribute("aria-busy", "false");
    // With no connection it can't be shown, so it is asked again until it can.
    if (["lost", "rate_limited"].includes(reply.code ?? "") && box.isConnected) read(from);
    if (reply.code) return show(preview, faultOf(`${from && `${from}: `}${causeOf(reply)}`));
    const { monsters, replaces } = /** @type {BestiaryReading} */ (reply.data);
    const several = monsters.length > 1 && `Keep all ${monsters.length}`;
    show(preview, reading(reply.data));
    show(keepButton, several || (replaces.length ? "Replace it" : "Keep it"));
    keepButton.toggleAttribute("disabled", false);
  }

  /** @param {Record<string, string>} values */
  async function keep({ body }) {
    const { monsters } = (await run(`*bestiary add\n${body}`)).data;
    kept?.();
    if (!box.isConnected) return;
    return monsters.length > 1 ? showAll() : showEntry(monsters[0]);
  }

  /** Files go after what is there. @param {File[]} files */
  async function take(files) {
    const texts = await Promise.all(files.map((file) => textForABox(file)));
    const before = box.value.trim();
    box.value = [before, ...texts].filter(Boolean).join("\n\n");
    toast("", "fault");
    if (box.form) formChanged(box.form);
    read(before ? "" : files.map(({ name }) => name).join(", "));
  }

  const element = form(
    "Paste a stat block",
    keep,
    h("div.wide", {}, box),
    preview,
    h("div.row.wide.ending", {}, keepButton, filePicker("From a file", take, { multiple: true })),
  );
  openDialog("Paste a stat block", element);
  takeDrops(element.parentElement ?? element, take);
  if (start) box.value = start;
  formChanged(/** @type {HTMLFormElement} */ (element));
  read();
}

/** @param {string} words */
function faultOf(words) {
  return h("p.fault", { role: "alert", "data-key": "fault" }, words);
}

/** @param {BestiaryReading} read */
function reading({ monsters, replaces, remarks }) {
  const blocks = monsters.map((entry, at) => {
    const textOnly = entry.actions.filter(({ text_only }) => text_only).length;
    const facts = dotted(
      inBrief(entry),
      textOnly > 0 && `${textOnly} text only`,
      entry.remarks.length > 0 && counted(entry.remarks.length, "remark"),
    );
    const isAlone = monsters.length === 1;
    return h(
      isAlone ? "div" : "details",
      { "data-key": `${isAlone} ${at}` },
      isAlone
        ? h("h3", {}, entry.name)
        : h("summary", {}, h("span.grow", {}, entry.name, " ", h("small", {}, facts))),
      statBlock(entry),
    );
  });
  const replacing = replaces.length ? [`This replaces your ${replaces.join(", ")}.`] : [];
  const said = [...replacing, ...remarks];
  return [
    h("div", { role: "status" }, note("Read as follows. If anything is amiss, edit the text.")),
    said.length > 0 && remarked(said),
    ...blocks,
  ];
}
