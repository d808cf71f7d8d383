// Writing a game's file, or bringing one. Its text is kept in the tab until the room takes it.

/** @import {FileFault, GameFileReply} from "../../protocol.js" */
import { forBuiltIn } from "../../core/commands.js";
import { inTab } from "../../core/saved.js";
import { state } from "../../core/state.js";
import { nearName } from "../../core/words.js";
import { run } from "../../net/acts.js";
import { thisScreen } from "../../net/asker.js";
import { send } from "../../net/send.js";
import { textForABox } from "../../shell/file-text.js";
import { checkIsFree } from "../../shell/uploads.js";
import { button, field, note } from "../../ui/controls.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { filePicker, stemOf, takeDrops } from "../../ui/files.js";
import { form } from "../../ui/forms.js";
import { arg, refusalOf } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";

/** `replaces` is the room's own game that it was opened from.
 * @typedef {{name: string, text: string, replaces?: string}} Draft */

const EXAMPLE = `title = "My game"
stats = ["bold", "wise"]

[test.move]
dice = "2d6"
outcomes = { success = "total >= 8", failure = "otherwise" }`;

function draftKey() {
  return `form.${state.me}.${state.room}.game file`;
}

/** @returns {Draft | null} */
export function unsavedDraft() {
  return inTab.get(draftKey());
}

/** The room's own game is opened to be changed, and any other as a copy. @param {string} id */
export async function openGameFile(id) {
  const isSameScreen = thisScreen();
  /** @type {GameFileReply} */
  const { content: text } = (await run(`*game show ${id}`)).data;
  if (!isSameScreen()) return;
  const isOwn = state.panels.game?.own.includes(id);
  openEditor(isOwn ? { name: id, text, replaces: id } : { name: `our-${id}`, text });
}

/** @param {Draft} [draft] */
export function openEditor(draft = unsavedDraft() ?? { name: "", text: "" }) {
  const key = draftKey();
  const nameField = field("Name", "name", {
    required: true,
    value: draft.name,
    placeholder: "ghosts",
  });
  const name = /** @type {HTMLInputElement} */ (nameField.lastElementChild);
  const looks = { rows: 12, wrap: "off", spellcheck: "false", autocapitalize: "none" };
  const box = /** @type {HTMLTextAreaElement} */ (
    h(
      "textarea.game-file",
      { "aria-label": "The game's file", placeholder: EXAMPLE, required: true, ...looks },
      draft.text,
    )
  );
  const faults = h("div.wide.file-faults", { role: "alert" });
  const keep = () =>
    inTab.set(key, box.value.trim() ? { ...draft, name: name.value, text: box.value } : null);

  /** @param {File[]} files */
  async function take([file]) {
    box.value = await textForABox(file);
    const stem = stemOf(file.name).toLowerCase();
    name.value ||= /^\p{L}[\p{L}\p{N}_-]*$/u.test(stem) ? stem : nearName(stem, "game");
    show(faults);
    keep();
  }

  /** @param {Record<string, string>} values */
  async function save(values) {
    const [id, isSameScreen] = [arg(values.name, "name"), thisScreen()];
    const shelf = { kind: "game", names: state.panels.game?.own ?? [] };
    checkIsFree(shelf, values.name, values.replaces ?? draft.replaces);
    // The server counts lines from the first that holds anything.
    box.value = box.value.replace(/^\s*\n/, "");
    const reply = await send(`${forBuiltIn(`*game add ${id}`)}\n${box.value}`);
    if (!isSameScreen()) return;
    show(faults, reply.data?.faults && faultList(reply.data.faults, box));
    if (reply.data?.faults) return void faults.scrollIntoView({ block: "nearest" });
    if (reply.code) throw refusalOf(reply);
    inTab.set(key, null);
    if (values.way === "play") await run(`*set game ${id}`);
    if (box.isConnected) closeDialog();
    toast(`The game ${values.name} is saved.`);
  }

  const element = form(
    "A game's file",
    save,
    nameField,
    filePicker("Pick a file", take),
    h("div.wide", { "data-unkept": true }, box, note("Paste or drop it here.")),
    faults,
    h(
      "div.row.wide.ending",
      {},
      h("button.primary", { name: "way", value: "play" }, "Save and play it"),
      h("button", { name: "way", value: "keep" }, "Save only"),
    ),
  );
  element.addEventListener("input", keep);
  takeDrops(element, take);
  openDialog("A game's file", element);
}

/** @param {FileFault[]} faults @param {HTMLTextAreaElement} box */
function faultList(faults, box) {
  const rows = faults.map(({ line, text }) =>
    h("li", {}, line ? button(text, () => selectLine(box, line)) : h("p", {}, text)),
  );
  return [
    h("p.fault", {}, "Nothing was changed. Tap a fault to go to its line."),
    h("ul", {}, rows),
  ];
}

/** @param {HTMLTextAreaElement} box @param {number} number */
function selectLine(box, number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
  const height = parseFloat(getComputedStyle(box).lineHeight);
  box.scrollTo(0, (number - 3) * height);
  box.scrollIntoView({ block: "nearest" });
}
