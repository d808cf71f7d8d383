// The lines of the log that seal the dice and unseal them.

/** @import {Message} from "../../core/message.js" */
/** @import {LiftedData, SealData, UnsealData} from "../../protocol.js" */
import { counted, plain } from "../../core/words.js";
import { fold } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { checkButton } from "./controls.js";

/** @param {Message<SealData>} event */
export function sealCard({ data }) {
  const hashes = Object.entries(data?.hashes ?? {}).map((pair) => pair.join(" "));
  return h(
    "details.line.info",
    {},
    h("summary", {}, "The rolls to come are sealed, to be checked after play."),
    h("p", {}, "Secret keys fix them. These are the hashes by which the keys will be known:"),
    h("p", {}, h("code", {}, hashes.join("\n"))),
  );
}

/** @param {Message<UnsealData>} event */
export function unsealCard({ data }) {
  const { seal, count, key, hash } = /** @type {UnsealData} */ (data);
  const words = `The ${seal} dice are unsealed: ${counted(count, "roll")}.`;
  const published = h("p", {}, h("code", {}, `key ${key}\nhash ${hash}`));
  if (!count) return h("details.line.info", {}, h("summary", {}, words), published);
  const parts = [
    h("p", {}, h("strong", {}, words)),
    checkButton(),
    fold("The key", false, published),
  ];
  return h("div.line", { tabindex: -1 }, h("div.unsealed", {}, parts));
}

/** @param {Message<LiftedData>} event */
export function liftedCard({ text, data }) {
  const rolls = counted(data?.rolls.length ?? 0, "roll");
  const shifted = data?.rolls.filter(({ hidden }) => hidden).length;
  const found = shifted ? `, and hidden modifiers applied to ${shifted}` : "";
  return h(
    "details.line.info",
    {},
    h("summary", {}, `The veil is lifted from ${rolls}${found}. See what lay behind.`),
    h("p", {}, plain(text).replace(/^.*\n/, "")),
  );
}
