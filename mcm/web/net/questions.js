// Asking what a roll's ?{Bonus|0} asks, so that the line can be sent again with the answers.

/** @import {Message} from "../core/message.js" */
/** @import {ErrorData, Question} from "../protocol.js" */
import { choice, field, submit } from "../ui/controls.js";
import { onceClosed, openForm } from "../ui/dialog.js";
import { Refused } from "../ui/refusals.js";

/** The line with its answers; null if the refusal asks nothing, or the asking was closed.
 * @param {string} line @param {Message<ErrorData>} reply @returns {Promise<string | null>} */
export async function withAnswers(line, { data }) {
  const [typed, after] = [line.trimEnd(), (data?.after_answers ?? "").trimEnd()];
  if (!data?.questions || !typed.endsWith(after)) return null;
  const answers = await asked(data.questions);
  if (answers === null) return null;
  return `${typed.slice(0, typed.length - after.length)} ${answers}${after}`;
}

/** @param {Question[]} questions @returns {Promise<string | null>} */
function asked(questions) {
  return new Promise((resolve) => {
    const form = openForm(
      "Before you roll",
      "Answers for the roll",
      (values) => resolve(questions.map((each) => answer(each, values[each.key])).join(" ")),
      questions.map(control),
      submit("Roll"),
    );
    onceClosed(form).then(() => resolve(null));
    const first = /** @type {HTMLElement} */ (form.querySelector("input, select"));
    first.focus();
    if (first instanceof HTMLInputElement) first.select();
  });
}

/** @param {Question} question */
function control({ key, prompt, default: usual, choices }) {
  return choices.length
    ? choice(prompt || key, key, choices, usual, { required: false })
    : field(prompt || key, key, { value: usual, required: true });
}

/** @param {Question} question @param {string} value */
function answer({ key, choices }, value) {
  if (!choices.length && /["“”„#;]/.test(value))
    throw new Refused("An answer can't hold quotes, # or ;.", key);
  return `${key}="${value}"`;
}
