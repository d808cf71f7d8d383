// What the word being typed could become.

/** @import {CommandRow} from "../protocol.js" */
import { builtInName, commandOf, isCommand, namesOf, usefulCommands } from "../core/commands.js";
import { memberNames } from "../core/names.js";
import { offered, under } from "../core/registry.js";
import { state } from "../core/state.js";
import { quoted } from "../core/words.js";
import { answerable, quoteOf } from "./quoting.js";

/** @typedef {{line: string, label: string, detail?: string}} Completion */

const MOST = 40;

/** @param {string} line @returns {Completion[]} */
export function completions(line) {
  if (!isCommand(line) || line.includes("\n")) return [];
  return [...commandNames(line.trimStart().toLowerCase()), ...argumentWords(line)].slice(0, MOST);
}

/** @param {string} typed */
function commandNames(typed) {
  /** @param {CommandRow} command */
  const isExact = (command) => Number(namesOf(command).includes(typed));
  return usefulCommands()
    .filter((each) => namesOf(each).some((name) => name.startsWith(typed)))
    .sort((first, second) => isExact(second) - isExact(first))
    .map((each) => ({ line: `${each.name} `, label: each.usage, detail: each.help }));
}

/** @param {string} line */
function argumentWords(line) {
  const found = commandOf(line);
  if (!found?.rest) return [];
  const given = [...(found.rest.match(/"[^"]*"|\S+/g) ?? [])];
  const word = /\s$/.test(line) ? "" : (given.pop() ?? "");
  const position = given.filter((each) => !each.includes("=")).length;
  const inOrder = found.command.arguments.filter((each) => !each.option);
  // An optional argument may be passed over, so the word could be for a later one.
  const required = inOrder.findIndex((each, index) => index >= position && !each.optional);
  const candidates = inOrder.slice(position, required < 0 ? undefined : required + 1);
  // In "/table roll NAME" or "*scenario start NAME", the first word tells what is named.
  const subject = found.command.name.endsWith(" add")
    ? ""
    : found.command.name.slice(1).split(" ")[0];
  const words = candidates.flatMap((each) =>
    [...each.choices, ...known(each.kind, each.name === "name" ? subject : each.name)].map(quoted),
  );
  for (const option of found.command.arguments.filter((each) => each.option)) {
    if (word.startsWith(`${option.name}=`))
      words.push(...option.choices.map((each) => `${option.name}=${each}`));
    else if (word) words.push(`${option.name}=`);
  }
  const start = line.slice(0, line.length - word.length);
  if (candidates[0]?.kind === "line" && builtInName(found.command) === "/reply")
    return linesToAnswer(start, word);
  if (builtInName(found.command) === "/w" && !position && word.includes(",")) {
    const named = word.slice(0, word.lastIndexOf(",") + 1);
    const taken = [state.me, ...named.replaceAll("@", "").split(",")];
    for (const name of memberNames()) if (!taken.includes(name)) words.push(named + name);
  }
  return [...new Set(words)]
    .filter(
      (each) => each !== word && each.toLowerCase().replace('"', "").startsWith(word.toLowerCase()),
    )
    .map((each) => ({ line: start + each + (each.endsWith("=") ? "" : " "), label: each }));
}

/** The newest first, found by their author or their words.
 * @param {string} start @param {string} word */
function linesToAnswer(start, word) {
  return answerable()
    .slice(-MOST)
    .reverse()
    .map(quoteOf)
    .filter(({ from, words }) => `${from} ${words}`.toLowerCase().includes(word.toLowerCase()))
    .map(({ id, from = "", words }) => ({ line: `${start}${id} `, label: from, detail: words }));
}

/** The names that the panels know for an argument. @param {string} kind @param {string} name */
function known(kind, name) {
  const lists = [kind, name].map((key) => under(offered("names"), key));
  return (lists.find((each) => each.length) ?? []).flatMap((names) => names() ?? []);
}
