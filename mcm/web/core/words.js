// Small pieces of wording, for people and for commands.

const LONGEST_NAME = 32;

export const dayAndTime = new Intl.DateTimeFormat(undefined, {
  dateStyle: "medium",
  timeStyle: "short",
});

/** @param {number} number */
export function signed(number) {
  return number > 0 ? `+${number}` : String(number);
}

/** As a bonus is written, so that none is +0. @param {number} number */
export function asBonus(number) {
  return number < 0 ? String(number) : `+${number}`;
}

/** A message's text without its thread and `[type]` in front, or the indent of its later lines.
 * @param {string | undefined} text */
export function plain(text) {
  return (text ?? "").replace(/^(\[thread [^\]]+\] )?(\[\w+\] )?/, "").replaceAll("\n    ", "\n");
}

/** The same, for text that joins the lines of several messages. @param {string} text */
export function plainLines(text) {
  return text
    .split(/\n(?! {4})/)
    .map(plain)
    .join("\n");
}

/** As one argument of a command. @param {string} words */
export function quoted(words) {
  return /^$|[\s=]/.test(words) ? `"${withoutQuotes(words)}"` : words;
}

/** A command can't hold double quotes inside a quoted argument. @param {string} words */
export function withoutQuotes(words) {
  return words.replace(/["“”„]/g, "'");
}

/** @param {string} first @param {string} second */
export function isSameName(first, second) {
  return first.normalize("NFKC").toUpperCase() === second.normalize("NFKC").toUpperCase();
}

/** A name close to one that was refused, or "" if there is none.
 * @param {string} typed @param {string} kind What is named. It stands in for missing letters. */
export function nearName(typed, kind) {
  const joint = kind === "macro" ? "_" : "-"; // In dice, - subtracts.
  const parts = typed
    .normalize()
    .replace(/['’]/g, "")
    .split(/[^\p{L}\p{M}\p{N}_]+/u);
  const words = parts.filter(Boolean);
  const start = words.findIndex((word) => /^\p{L}/u.test(word));
  const ordered = start < 0 ? [kind, ...words] : [...words.slice(start), ...words.slice(0, start)];
  /** @param {string} name @param {number} most */
  const cut = (name, most) =>
    [...name]
      .slice(0, most)
      .join("")
      .replace(/[-_]+$/, "");
  const name = cut(ordered.join(joint), LONGEST_NAME);
  const mixesScripts = /\p{sc=Latin}/u.test(name) && /(?!\p{sc=Latin})\p{L}/u.test(name);
  if (mixesScripts) return "";
  const mayBeDice = kind === "macro" && (name === typed || /^d\d/i.test(name));
  if (mayBeDice) return cut(`my_${name}`, LONGEST_NAME);
  if (name !== typed) return name;
  // It follows the rule, so it is taken or reserved.
  const [, stem = name, number = 1] = name.match(/^(.+)[-_](\d{1,3})$/) ?? [];
  return `${cut(stem, LONGEST_NAME - 5)}${joint}${Number(number) + 1}`;
}

/** One of eight colours, always the same for a name. @param {string} name */
export function hueOf(name) {
  return [...name].reduce((sum, letter) => (sum * 31 + (letter.codePointAt(0) ?? 0)) % 1009, 0) % 8;
}

/** @param {number} number @param {string} thing */
export function counted(number, thing) {
  return `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;
}

/** Those that there are, with dots between. @param {unknown[]} parts */
export function dotted(...parts) {
  return parts.filter(Boolean).join(" · ");
}

/** A field's number as a command's `+2` or `-1`; nothing for none. @param {string | number} typed */
export function adjustment(typed) {
  const number = Number(typed);
  return number ? signed(number) : "";
}

/** @param {string} words */
export function capitalized(words) {
  return words.replace(/^./u, (first) => first.toUpperCase());
}

/** A command's words, less those that are empty.
 * @param {(string | false | undefined)[]} words */
export function lineOf(...words) {
  return words.filter(Boolean).join(" ");
}
