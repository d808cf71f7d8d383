// What calls this member: a line in the log, and the server's list for all rooms.

/** @import {RecapRoom} from "../protocol.js" */
/** @import {Message} from "./message.js" */
import { offered } from "./registry.js";
import { cell, state } from "./state.js";

// Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean put no space after a name.
const UNSPACED = /^[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\ud7af]/;
const LETTER = String.raw`\p{L}\p{N}_`;

/** What the server last said waits. */
export const recap = cell(/** @type {RecapRoom[]} */ ([]));

let finder = { key: "", pattern: /$^/gu };

/** Finds the names that this member goes by, as the server does. Only a line's look rests on it. */
export function myNames() {
  const aliases = offered("aliases").flatMap((names) => names());
  const key = JSON.stringify([state.me, aliases]);
  if (key !== finder.key) {
    const names = [...aliases, { name: state.me }, { name: "@all" }].filter(({ name }) => name);
    finder = { key, pattern: new RegExp(names.map(asAWord).join("|"), "gu") };
  }
  return finder;
}

/** @param {{name: string, asWritten?: boolean}} alias */
function asAWord({ name, asWritten }) {
  const letters = [...name].map((letter, at) => {
    const cases = asWritten && at === 0 ? [letter] : [letter.toLowerCase(), letter.toUpperCase()];
    const ways = /['’]/.test(letter) ? ["'", "’"] : cases;
    return `(?:${ways.map((each) => each.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|")})`;
  });
  const edge = UNSPACED.test(name) ? "a-zA-Z0-9_" : LETTER;
  const starts = String.raw`(?<![${edge}@\-])(?:(?<![${edge}]['’])|(?<=\b[dlDL]['’])|(?<=qu['’]))`;
  const joined = name.length > 1 ? String.raw`['’]t\b` : String.raw`['’](?!s\b)[a-z]`;
  return `${starts}@?${letters.join("")}(?![${edge}]|-[${LETTER}]|${joined})`;
}

/** Whether another's public post names this member, or answers them. @param {Message} message */
export function mentionsMe({ type, from, data }) {
  const isPost = type === "say" || type === "emote" || data?.kind === "narration";
  if (!isPost || from === state.me || !data?.body) return false;
  return data.reply?.from === state.me || data.body.search(myNames().pattern) >= 0;
}

/** A turn or a request. Once it is seen, no notice need tell of it. @param {Message} message */
export function isMyDuty({ data }) {
  if (data?.kind === "fight") return Boolean(data.active) && !state.leader;
  return ["turn", "request"].includes(data?.kind) && Boolean(data.names?.includes(state.me));
}

/** Whether the line waits until it has been seen. @param {Message} message */
export function waitsToBeSeen(message) {
  if (message.from === state.me || message.data?.deleted) return false;
  const listed = recap.get().find(({ room }) => room === message.room)?.waiting ?? [];
  return (
    message.type === "whisper" ||
    mentionsMe(message) ||
    isMyDuty(message) ||
    listed.some(({ id, call }) => id === message.id && call === "mention")
  );
}
