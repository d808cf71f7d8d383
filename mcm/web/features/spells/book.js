// Finding a spell, reading it, and putting it on a sheet or casting it at once.

/** @import {SpellReply, SpellRow} from "../../protocol.js" */
/** @import {Found, Shelf} from "../bestiary/finding.js" */
/** @import {Holder} from "../characters/holder.js" */
/** @import {Shown} from "../characters/viewing.js" */
import { can } from "../../core/commands.js";
import { gameId } from "../../core/registry.js";
import { isSameName } from "../../core/words.js";
import { run, runAndShow } from "../../net/acts.js";
import { askForScreen } from "../../net/asker.js";
import { button, note } from "../../ui/controls.js";
import { openDialog, openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending, optional } from "../../ui/fields.js";
import { refusalOf } from "../../ui/refusals.js";
import { useAction } from "../actions/using.js";
import { remarked } from "../bestiary/block.js";
import { finder, foundIn } from "../bestiary/finding.js";
import { openLibrary } from "../bestiary/library.js";
import { openActionForm } from "../characters/action-form.js";
import { abilities, sheetRules } from "../characters/rules.js";
import { deedForm } from "../fight/deeds.js";

/** @type {Shelf<SpellRow>} */
const SPELLS = {
  command: "/spells",
  things: "spells",
  srd: { count: 319, games: ["5e"] },
  about: ({ summary }) => h("small.one-line", {}, inWords(summary)),
};

/** In a game that comes with no spells, one is written straight away. @param {Shown} now */
export async function openSpells(now) {
  if (!can(SPELLS.command)) return writeOne(now.holder);
  const reply = await askForScreen(SPELLS.command);
  if (!reply) return;
  const found = foundIn(SPELLS, "", reply);
  if (found.total || found.fault) showSpells(now, found);
  else writeOne(now.holder);
}

/** @param {Shown} now @param {Found<SpellRow>} found */
function showSpells(now, found) {
  const { holder } = now;
  openDialog(
    "Spells",
    finder(SPELLS, found, ({ name }, latest) => openSpell(now, name, latest)),
    h(
      "div.row.finder-foot",
      {},
      button("Write your own", () => writeOne(holder)),
      SPELLS.srd.games.includes(gameId()) && button("Paste one", () => pasteOne(holder)),
    ),
  );
}

/** @param {Shown} now @param {string} name @param {Found<SpellRow>} found */
async function openSpell(now, name, found) {
  const { sheet, holder } = now;
  const named = `${wordsIn(name)} who=${holder.who}`;
  const reply = await askForScreen(`/spell ${named}`);
  if (!reply) return;
  if (reply.code) throw refusalOf(reply);
  const spell = /** @type {SpellReply} */ (reply.data);
  const own = holder.actions.find((each) => isSameName(each.name, spell.action.name));
  /** @param {Record<string, string>} values */
  async function take({ casting, way }) {
    if (casting) await run(`${holder.edit} casting=${casting}`, {}, "casting");
    if (way === "learn") await runAndShow(`/spell learn ${named}`);
    else useAction(own ?? spell.action, sheet);
  }
  const asksAbility = lacksCasting(holder) && !spell.text_only;
  openDialog(
    name,
    deedForm(
      `Take ${name}`,
      take,
      asksAbility && optional("Casts with", "casting", [["", "Not set"], ...abilities()]),
      h(
        "div.row.wide",
        {},
        !own && h("button.primary", { name: "way", value: "learn" }, "Put on the sheet"),
        h("button", { name: "way", value: "cast", class: own && "primary" }, "Cast it"),
      ),
    ),
    own && note(`It is on ${holder.name}'s sheet.`),
    page(spell),
    h(
      "div.row.finder-foot",
      {},
      button("Back to the spells", () => showSpells(now, found), { class: "link" }),
      spell.source === "library" && button("Sources", openLibrary, { class: "link" }),
    ),
  );
}

/** @param {Holder} holder */
function lacksCasting({ edit, casting, stats }) {
  return sheetRules().casts && Boolean(edit) && !casting && !("spell_dc" in stats);
}

/** A number that no sheet has filled in goes by its name. @param {string} summary */
function inWords(summary) {
  return summary.replace(/@(\w+)/g, (_, stat) => stat.replaceAll("_", " "));
}

/** A comma would make a list of two spells. @param {string} name */
function wordsIn(name) {
  return name.replace(/[,;="“”]/g, " ");
}

/** @param {SpellReply} spell */
function page({ about, action, text, text_only, remarks }) {
  return h(
    "div.stat-block.spell",
    {},
    about && note(about),
    text_only
      ? h("p", {}, h("small.text-only", {}, "text only"))
      : h("p.headline", {}, inWords(action.summary)),
    text && h("p.words", {}, text),
    remarks.length > 0 && remarked(remarks),
  );
}

/** @param {Holder} holder */
function writeOne(holder) {
  openActionForm(holder, undefined, { kind: "save", level: "1" });
}

/** @param {Holder} holder */
function pasteOne({ name, who }) {
  const box = h("textarea.pasted", {
    name: "body",
    "aria-label": "The spell's text",
    placeholder: "All of it, from its name on.",
    rows: 8,
    required: true,
    autofocus: true,
  });
  openForm(
    "Paste a spell",
    `A pasted spell for ${name}`,
    ({ body }) => runAndShow(`/spell add who=${who}\n${body}`),
    h("div.wide", {}, box),
    ending("Put on the sheet"),
  );
}
