// The card that tells the room of a finished modifier.

/** @import {Message} from "../../core/message.js" */
/** @import {TurnedRoll, UnveiledData} from "../../protocol.js" */
import { counted } from "../../core/words.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { changeOf } from "./words.js";

const SHOWN_AT_ONCE = 3;

/** @param {Message<UnveiledData>} event */
export function unveilingCard(event) {
  const data = /** @type {UnveiledData} */ (event.data);
  const { reason, item, about, touched, turned, rolls } = data;
  const earlier = rolls.slice(0, -SHOWN_AT_ONCE);
  return h(
    "div.line",
    { tabindex: -1 },
    h(
      "div.unveiling",
      {},
      h(
        "div.felt",
        {},
        h("p.label", {}, icon("eye"), "Unveiled"),
        h("p.title", {}, reason || item || "A hidden modifier"),
        h("p", {}, `${changeOf(data)}, on ${about}`),
        h(
          "p.tally",
          {},
          touched
            ? ["It turned ", h("b", {}, turned || "none"), ` of ${counted(touched, "roll")}.`]
            : "It touched no roll that the room saw.",
        ),
      ),
      earlier.length > 0 &&
        h("details", {}, h("summary", {}, `${earlier.length} earlier`), list(earlier)),
      rolls.length > 0 && list(rolls.slice(-SHOWN_AT_ONCE)),
    ),
  );
}

/** @param {TurnedRoll[]} rolls */
function list(rolls) {
  return h(
    "ul",
    {},
    rolls.map(({ text, without }) =>
      h(
        "li",
        {},
        h("p", {}, text),
        h("p.without", {}, h("span.label", {}, "Without it"), " ", without),
      ),
    ),
  );
}
