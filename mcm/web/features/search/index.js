// Finding old lines, each of which leads to its place in the log.

/** @import {Reply} from "../../core/message.js" */
/** @import {Feature} from "../../core/registry.js" */
/** @import {EventsReply, FoundDocument, Seen} from "../../protocol.js" */
import { state } from "../../core/state.js";
import { plain } from "../../core/words.js";
import { hit, hitButton, marked } from "../../log/hits.js";
import { DONE } from "../../net/send.js";
import { ask } from "../../net/socket.js";
import { button, field, note, submit } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h, show } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { icon } from "../../ui/icons.js";
import { refusalOf } from "../../ui/refusals.js";
import { openHandout } from "../handouts/reader.js";
import { extra } from "../more/shown.js";

const LEAD_CHARACTERS = 40;
const SHOWN_CHARACTERS = 200;

/** The last search, so that its other hits are still there after one has been followed. */
let last = { by: "", words: "" };

/** @type {Feature} */
export default {
  parts: [{ slot: "rail", order: 14, draw: extra(searchButton) }],
  typed: {
    "/search"(words, line) {
      if (state.sharing) return null;
      openSearch(words.length ? line.trim().replace(/^\S+\s+/, "") : "");
      return DONE;
    },
  },
};

/** Not on a shared screen: a line can be found by its secret part. */
function searchButton() {
  const again = () => openSearch(last.by === searcher() ? last.words : "");
  const isOffered = state.room && !state.removal && !state.sharing;
  return isOffered && button([icon("search"), "Search this room"], again);
}

function searcher() {
  return `${state.me} ${state.room} ${state.leader}`;
}

/** @param {string} typed */
function openSearch(typed) {
  const { room } = state;
  const results = h("div.stack", { "aria-live": "polite" });
  let asked = 0;
  /** They come with the first page. @type {FoundDocument[]} */
  let documents = [];

  /** @param {string} words @param {Seen[]} [found] @param {number} [before] */
  async function search(words, found = [], before) {
    const mine = ++asked;
    last = { by: searcher(), words };
    /** @type {Reply<EventsReply>} */
    const reply = await ask(`/search ${before ? `before=${before} ` : ""}${words}`, { room });
    if (reply.code || !reply.data) throw refusalOf(reply, {}, "words");
    if (mine !== asked) return;
    const all = [...found, ...reply.data.events.reverse()];
    const next = reply.data.before;
    if (!before) documents = reply.data.handouts ?? [];
    const terms = termsOf(words);
    const rows = [
      ...documents.map((each) => documentRow(each, terms)),
      ...all.map((event) => row(event, terms)),
    ];
    show(
      results,
      rows.length ? h("ul.hits", {}, rows) : note("No line holds that."),
      next && button("Earlier matches", () => search(words, all, next)),
    );
  }

  const box = { value: typed, type: "search", required: true, autofocus: true };
  const asking = form(
    "Search",
    ({ words }) => search(words),
    field("Words", "words", { ...box, placeholder: 'gem, or "cursed sword"' }),
    submit("Search"),
  );
  openDialog(`Search ${room}`, asking, results);
  if (typed) /** @type {HTMLFormElement} */ (asking).requestSubmit();
}

/** @param {string} words */
function termsOf(words) {
  const terms = words.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return new RegExp(terms.join("|") || "(?!)", "giu");
}

/** @param {Seen} event @param {RegExp} terms */
function row(event, terms) {
  const { type, from, data } = event;
  const said = wordsOf(event);
  const start = Math.max(0, said.search(terms) - LEAD_CHARACTERS);
  const words = `${start ? "…" : ""}${said.slice(start, start + SHOWN_CHARACTERS)}`;
  const who = data?.voice ? `${data.voice} (${from})` : (from ?? "");
  const label = type === "whisper" ? `${who} whispers to ${data?.to}` : who;
  return hit(event, label, marked([words], terms));
}

/** The hashes and keys of a seal follow its first line, and the log folds them away.
 * @param {Seen} event */
function wordsOf({ text, data }) {
  if (typeof data?.body === "string") return data.body;
  return data?.hash || data?.hashes || data?.keys ? plain(text).split("\n")[0] : plain(text);
}

/** @param {FoundDocument} found @param {RegExp} terms */
function documentRow({ id, title, excerpt }, terms) {
  return hitButton(["Handout: ", title], marked([excerpt], terms), () => openHandout(id));
}
