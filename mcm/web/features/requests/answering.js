// The rolls that are asked of this member.

/** @import {RequestRow} from "../../protocol.js" */
import { lineButton } from "../../composer/buttons.js";
import { state } from "../../core/state.js";
import { adjustment, lineOf } from "../../core/words.js";
import { iconButton, submit } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { numberIn, stepper } from "../../ui/fields.js";
import { edgeChoice, openDeed, perform } from "../fight/deeds.js";
import { openAnswer } from "../games/answering.js";

export function myRequests() {
  return state.sharing ? [] : (state.panels.requests?.requests ?? []);
}

export function requestPrompts() {
  return myRequests().map((request) => {
    const { n, title, who, blind, at } = request;
    return h(
      "div.prompt.calling.asked",
      { "data-key": `request ${n}` },
      h(
        "p.grow",
        {},
        h("span.label", {}, blind ? "The GM asks, blind" : "The GM asks"),
        " ",
        h("b", {}, who ? `${who}: ${title}` : title),
      ),
      iconButton(
        "more",
        `More ways to roll ${title}`,
        () => openAnswer(request) || withExtras(request),
      ),
      lineButton("Roll it", `/answer ${n} at=${at}`, { class: "primary" }),
    );
  });
}

/** @param {RequestRow} request */
function withExtras({ n, title, at }) {
  openDeed(
    title,
    (values) => {
      const bonus = adjustment(numberIn(values, "bonus"));
      return perform(lineOf(`/answer ${n} at=${at}`, bonus, values.edge), {}, "bonus");
    },
    edgeChoice(),
    stepper("Bonus", "bonus"),
    submit("Roll"),
  );
}
