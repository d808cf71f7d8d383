// Running the command that a button or a form stands for.

/** @import {Message} from "../core/message.js" */
import { forBuiltIn } from "../core/commands.js";
import { state } from "../core/state.js";
import { nearName } from "../core/words.js";
import { confirm } from "../ui/dialog.js";
import { fillingBeingSent } from "../ui/filling.js";
import { refusalOf, Refused, withoutNextSteps } from "../ui/refusals.js";
import { carryOnIn, threadOfAct } from "./acting.js";
import { send, showAnswer } from "./send.js";

/**
 * Send a line, and return its answer or throw its refusal. A line that is still on its way is
 * taken for an impatient second tap, unless the page has said that it is offline.
 * @param {string} line @param {Record<string, string>} [fields] @param {string} [usual]
 * As for `refusalOf`. @returns {Promise<Message>}
 */
export async function run(line, fields, usual) {
  return runAsGiven(forBuiltIn(line), fields, usual);
}

/** The same, for a line that the server gave, which may be a plug-in's. @type {typeof run} */
export async function runAsGiven(line, fields, usual) {
  if (state.waiting.includes(line) && (state.connection === "up" || / at=/.test(line)))
    throw new Refused("That is on its way already.");
  return sendForControl(line, fields, usual);
}

/** As `run`, for a value that may be set to what it was a moment ago. @type {typeof run} */
export async function runInTurn(line, fields, usual) {
  return sendForControl(forBuiltIn(line), fields, usual);
}

/** @param {string} line @param {Record<string, string>} [fields] @param {string} [usual]
 * @param {true} [insists] @returns {Promise<Message>} */
async function sendForControl(line, fields, usual, insists, thread = threadOfAct()) {
  const { room } = state;
  const reply = await send(line, { insists, thread, control: { filling: fillingBeingSent() } });
  if (!reply.code) return { ...reply, text: withoutNextSteps(reply.text) };
  const refusal = refusalOf(reply, fields, usual);
  if (reply.code === "held_back")
    refusal.insist = async () => {
      if (room !== state.room) throw new Refused(`You are no longer in ${room}.`);
      showAnswer(await sendForControl(line, fields, usual, true, thread));
    };
  throw refusal;
}

/** As `run`, and the answer goes into the log. @type {typeof run} */
export async function runAndShow(line, fields, usual) {
  const reply = await run(line, fields, usual);
  showAnswer(reply);
  return reply;
}

/** For what can't be undone. @param {string} title @param {string} warning @param {string} line */
export function confirmLine(title, warning, line) {
  const thread = threadOfAct();
  confirm(title, warning, () => {
    carryOnIn(thread);
    return runAndShow(line);
  });
}

/** If the field "name" is refused, offer a name that would do.
 * @param {string} typed @param {string} kind Such as "room". @param {Promise<Message>} running */
export async function offeringAName(typed, kind, running) {
  try {
    return await running;
  } catch (error) {
    const name = error instanceof Refused && error.field === "name" && nearName(typed, kind);
    if (name) error.offer ??= { label: `Use “${name}”`, values: { name } };
    throw error;
  }
}
