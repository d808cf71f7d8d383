// Sending what a person typed or pressed, and showing its answer.

/** @import {Message} from "../core/message.js" */
/** @import {Manner} from "./outbox.js" */
import { builtInName, commandOf } from "../core/commands.js";
import { addReply } from "../core/entries.js";
import { offered, under } from "../core/registry.js";
import { onScreen } from "../core/sharing.js";
import { state } from "../core/state.js";
import { plain } from "../core/words.js";
import { REASON_HIDDEN } from "../ui/refusals.js";
import { speak } from "../ui/toast.js";
import { threadOfAct } from "./acting.js";
import { post } from "./outbox.js";
import { withAnswers } from "./questions.js";
import { ask } from "./socket.js";

/** Send a line, and do what its answer calls for. Showing the answer is left to the caller.
 * @param {string} line @param {Manner} [manner] @returns {Promise<Message>} */
export async function send(line, manner) {
  const thread = manner?.thread ?? threadOfAct();
  const reply = await post(line, { ...manner, thread });
  const answered = reply.code && (await withAnswers(line, reply));
  return answered ? send(answered, { ...manner, thread, stamp: undefined }) : followUp(line, reply);
}

/** @param {string} line @param {Message} reply */
export async function followUp(line, reply) {
  const command = commandOf(line)?.command;
  if (reply.code || !command) return reply;
  // Left open, a paste would swallow the page's own questions.
  if (reply.data?.kind === "paste") ask(".");
  for (const act of under(offered("afterwards"), builtInName(command))) await act(reply);
  return reply;
}

/** @param {Message} reply */
export function showAnswer(reply) {
  if (!reply.text) return;
  addReply(reply);
  if (onScreen(reply)) speak(plain(reply.text).slice(0, 1000));
}

/** An error may name a hidden monster, or repeat a secret that was typed. @param {Message} reply */
export function whyRefused(reply) {
  if (!state.sharing) return plain(reply.text);
  return reply.code === "held_back"
    ? "Held back: that looks like a secret command. Send it again to say it aloud."
    : REASON_HIDDEN;
}

/** The reply of a typed command that the page has dealt with by itself. */
export const DONE = { type: "ok" };
