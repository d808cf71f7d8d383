// Progress clocks, on the table and in the log.

/** @import {Message} from "../../core/message.js" */
/** @import {Feature} from "../../core/registry.js" */
/** @import {ProgressData, ProgressRow} from "../../protocol.js" */
import { press } from "../../composer/buttons.js";
import { behindScreen, state } from "../../core/state.js";
import { eventLine, secretLine } from "../../log/line.js";
import { confirmLine } from "../../net/acts.js";
import { button, iconButton, section } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { openNewClock } from "./adding.js";
import { dial } from "./dial.js";

const CHANGES = { added: "A new clock", moved: "", revealed: "Revealed", removed: "Taken away" };

/** @type {Feature} */
export default {
  parts: [{ slot: "table", order: 14, draw: clockSection }],
  cards: { "info/progress": progressLine, "secret/progress": progressLine },
};

function clockSection() {
  const clocks = state.panels.clocks?.clocks.filter(({ hidden }) => !hidden || behindScreen());
  if (!clocks?.length) return null;
  return section(
    "Clocks",
    h("div.stack", {}, clocks.map(clockRow), state.leader && button("Add a clock", openNewClock)),
  );
}

/** @param {ProgressRow} clock */
function howFull({ filled, segments }) {
  return `${filled} of ${segments}${filled === segments ? ", full" : ""}`;
}

/** @param {ProgressRow} clock */
function clockRow(clock) {
  const { name, filled, hidden } = clock;
  /** @param {string} step */
  const move = (step) => press(`*clock "${name}" ${step} at=${filled}`);
  /** A tap fills up to its segment, or empties the last one. A key fills one more.
   * @param {MouseEvent} event */
  function tapped({ target }) {
    const segment = Number(/** @type {Element} */ (target).getAttribute("data-segment"));
    return move(!segment ? "+1" : segment === filled ? "-1" : `=${segment}`);
  }
  const reveal = () =>
    confirmLine("Reveal", `Everyone will see ${name} as it now stands.`, `*clock reveal "${name}"`);
  const remove = () => confirmLine("Remove", `${name} is taken away.`, `*clock remove "${name}"`);
  return h(
    `div.progress.${hidden ? "secret" : ""}`,
    { role: "group", "aria-label": `Clock ${name}`, "data-key": name },
    state.leader ? button(dial(clock), tapped, { "aria-label": `Fill ${name}` }) : dial(clock),
    h(
      "div.grow",
      {},
      h("b", {}, name),
      h("small", {}, howFull(clock), hidden && " · hidden"),
      state.leader &&
        h(
          "div.steps",
          {},
          iconButton("minus", `One less on ${name}`, () => move("-1")),
          iconButton("plus", `One more on ${name}`, () => move("+1")),
          hidden && iconButton("eye", `Reveal ${name}`, reveal),
          iconButton("close", `Remove ${name}`, remove),
        ),
    ),
  );
}

/** @param {Message<ProgressData>} event */
function progressLine(event) {
  const clock = /** @type {ProgressData} */ (event.data);
  const change = CHANGES[clock.change];
  const name = h("b", {}, clock.name);
  const words = [dial(clock), change && `${change}: `, name, ` ${howFull(clock)}`];
  return clock.hidden ? secretLine(words, "ticked") : eventLine(event, "info.ticked", words);
}
