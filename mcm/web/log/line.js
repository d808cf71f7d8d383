// One entry of the log, drawn by the feature that has a card for it. Any other shows its text.

/** @import {Message} from "../core/message.js" */
/** @import {Child} from "../ui/dom.js" */
import { forMessage, offered, under } from "../core/registry.js";
import { isPrivate } from "../core/sharing.js";
import { plain } from "../core/words.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { withoutNextSteps } from "../ui/refusals.js";

export const clock = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });

/** @param {Message} message
 * @param {boolean} continues Whether the same speaker spoke just before. */
export function lineFor(message, continues) {
  if (!message.id) return reply(message);
  const card = forMessage([...offered("cards"), { secret: secretCard }], message);
  return card ? card(message, continues) : eventLine(message, "info");
}

/** The usual frame of an event, with a padlock if it is private.
 * @param {Message} event @param {string} classes @param {Child} [words] In place of its text. */
export function eventLine(event, classes, words) {
  return h(
    `div.line.${classes}`,
    { tabindex: -1 },
    h(
      "p",
      {},
      isPrivate(event) &&
        h("span.label", { title: "Not everyone sees this" }, icon("lock"), "Private"),
      words ?? plain(event.text),
    ),
  );
}

export function secretLabel() {
  return h("span.label", {}, icon("veil"), "Secret");
}

/** @param {Child} words @param {string} [classes] */
export function secretLine(words, classes = "") {
  return h(`div.line.${classes}`, {}, h("p.secret", {}, secretLabel(), words));
}

/** Most answer a tap, so what to type next is left out. @param {Message} message */
export function secretCard({ text }) {
  return secretLine(withoutNextSteps(text) || plain(text));
}

/** @param {Message} message */
function reply(message) {
  if (message.leaders) return secretLine(plain(message.text));
  const [answer] = under(offered("answers"), message.data?.kind);
  const content = answer ? answer(message) : h("p", {}, plain(message.text));
  return h("div.line", {}, h("div.answer", {}, h("span.label", {}, "Only you"), content));
}
