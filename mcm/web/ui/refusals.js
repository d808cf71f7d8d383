// Why a control's command was refused, told at the field that is at fault.

/** @import {Message} from "../core/message.js" */
/** @import {ErrorData} from "../protocol.js" */
import { state } from "../core/state.js";
import { plain, quoted, withoutQuotes } from "../core/words.js";
import { toast } from "./toast.js";

/** A way out that one tap takes: the form is sent again with these values.
 * @typedef {{label: string, values: Record<string, string>}} Offer */

/** Codes that find fault with what was typed, rather than with who sent it or when. */
const ABOUT_INPUT = new Set(["bad_argument", "too_large", "not_found"]);
export const REASON_HIDDEN =
  "That was refused. The reason is kept off the screen while secrets are hidden.";
const ANYWAY = "Do it anyway";
const COMMAND = /(?<![^\s(])[/*][A-Za-z]+/g;
const AFTER_A_CLAUSE = /(?<=[.?!;]\s)/;
/** As in "*next starts each turn." and "Roll it with /roll sword." */
const NEXT_STEP = /^\s*(?:\p{Lu}[^:]* with )?([/*][a-z]+)(?![\w*])/u;

/** Thrown by what a control does, and shown by the control. */
export class Refused extends Error {
  /** @param {string} cause @param {string} [field] @param {Offer} [offer] */
  constructor(cause, field = "", offer = undefined) {
    super(cause);
    this.field = field;
    this.offer = offer;
    this.code = "";
    /** Sends a line that was held back after all. @type {(() => unknown) | undefined} */
    this.insist = undefined;
  }
}

/** What was typed in a field, as one argument. @param {string} typed @param {string} [field] */
export function arg(typed, field = "") {
  const mended = withoutQuotes(typed);
  if (mended === typed) return quoted(typed);
  const offer = { label: `Use “${mended}”`, values: { [field]: mended } };
  throw new Refused("This can't hold double quotes.", field, offer);
}

/** For a name that is in use. The form is sent again with `replaces`, if the offer is taken.
 * @param {string} cause @param {string} replaces */
export function nameInUse(cause, replaces, field = "name") {
  return new Refused(cause, field, { label: "Replace it", values: { replaces } });
}

/** @param {Message<ErrorData>} reply
 * @param {Record<string, string>} [fields] The field for an argument of another name, or a code.
 * @param {string} [usual] The field at fault when the server names no argument. */
export function refusalOf(reply, fields = {}, usual = "") {
  const [code, argument] = [reply.code ?? "", reply.data?.argument];
  const field = fields[argument ?? code] ?? argument ?? (ABOUT_INPUT.has(code) ? usual : "");
  const offer = code === "held_back" ? { label: ANYWAY, values: {} } : undefined;
  return Object.assign(new Refused(causeOf(reply), field, offer), { code });
}

/** Why a control was refused. It may name a secret, so a shared screen gets none of it.
 * @param {Message<ErrorData>} reply */
export function causeOf(reply) {
  if (reply.code === "stale") return String(reply.data?.cause);
  if (state.sharing) return REASON_HIDDEN;
  return withoutAdvice(reply).replace(/ To go ahead, send .*$/, "");
}

/** A refusal's words, trimmed of what to type. They are only shown; nothing is decided by them.
 * @param {Message<ErrorData>} reply */
export function withoutAdvice({ data, text }) {
  const starts = commandStarts();
  /** Before signing in, the page has no list of commands. @param {string} word */
  const isCommandWord = (word) => starts.has(word) || !starts.size;
  /** @param {string} clause */
  const isAdvice = (clause) => clause.match(COMMAND)?.some(isCommandWord);
  const [first, ...rest] = String(data?.cause ?? plain(text)).split(AFTER_A_CLAUSE);
  const cause = first
    .replace(/: [/*][a-z].*/is, (advice) => (isAdvice(advice) ? ". " : advice))
    .replace(COMMAND, (word, at) => (isCommandWord(word) ? (at ? "this" : "This") : word));
  return [cause, ...rest.filter((clause) => !isAdvice(clause))].join("").trim().replace(/;$/, ".");
}

/** An answer's words, less the clauses that only say what to type next. Unlike a refusal's advice,
 * one that names a command in passing stays, since it may be a warning. @param {string} [text] */
export function withoutNextSteps(text) {
  const starts = commandStarts();
  const lines = plain(text)
    .split("\n")
    .flatMap((line) => {
      const clauses = line.split(AFTER_A_CLAUSE);
      const kept = clauses.filter((clause) => !starts.has(clause.match(NEXT_STEP)?.[1] ?? ""));
      if (kept.length === clauses.length) return [line];
      return kept.length ? [kept.join("").trimEnd().replace(/;$/, ".")] : [];
    });
  return lines.join("\n");
}

/** The first word of every command, with its / or *. */
function commandStarts() {
  const names = state.commands.flatMap(({ name, aliases }) => [name, ...aliases]);
  return new Set(names.map((name) => name.split(" ")[0]));
}

/** @param {Refused} refusal @returns {void} */
export function toastRefusal({ message, insist }) {
  toast(message, "fault", insist && { label: ANYWAY, act: () => catching(insist) });
}

/** Do something, and hand its refusal to `tell`, which is a toast unless given.
 * @param {() => unknown} act @param {(refusal: Refused) => unknown} [tell] */
export async function catching(act, tell = toastRefusal) {
  try {
    return await act();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    tell(error);
    return null;
  }
}
