// A test's odds, which follow its form.

/** @import {GameTest, TestOdds} from "../../protocol.js" */
/** @import {Values} from "../fight/deeds.js" */
import { forBuiltIn } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { capitalized } from "../../core/words.js";
import { asker } from "../../net/asker.js";
import { h, show } from "../../ui/dom.js";
import { Refused } from "../../ui/refusals.js";
import { oddsRow } from "../rolls/odds.js";

/** Gives the element, and the function that asks anew. They rest on a sheet, so a shared screen
 * gets none. @param {() => GameTest} testNow */
export function liveOdds(testNow) {
  const element = h("div.wide.test-odds", { "data-key": "odds" });
  const ask = asker(({ code, data }) => show(element, chart(testNow(), code ? undefined : data)));
  /** @param {string | null} words Those after /test, or null if some are still missing. */
  function weigh(words) {
    if (state.sharing) return;
    show(element, chart(testNow()));
    ask(words === null ? "" : forBuiltIn(`/odds /test ${words}`));
  }
  return { element, weigh };
}

/** It has its full height with no odds too, so that their coming moves no button.
 * @param {GameTest} test @param {TestOdds} [odds] */
function chart({ outcomes }, odds) {
  const averages = Object.entries(odds?.means ?? {}).map(
    ([name, mean]) => `${name.replaceAll("_", " ")} ${Math.round(mean * 10) / 10}`,
  );
  const rows = outcomes.map(({ name, success }) => {
    const chance = odds?.outcomes[name];
    const row = oddsRow(capitalized(name), chance, 1, chance === 1 ? 1 : outcomes.length);
    row.classList.add(success ? "good" : "bad");
    return row;
  });
  const isUnjudged = averages.length > 0 && !Object.keys(odds?.outcomes ?? {}).length;
  const caption = isUnjudged ? `On average: ${averages.join(", ")}` : "The odds";
  return h("table.odds", {}, h("caption", {}, caption), h("tbody", {}, rows));
}

/** Weigh the form's words now and after each change. Gives the function that does so.
 * @param {HTMLFormElement} form @param {(values: Values) => string} termsIn
 * @param {(words: string | null) => void} weigh */
export function followForm(form, termsIn, weigh) {
  let last = /** @type {string | null | undefined} */ (undefined);
  function changed() {
    let words = null;
    try {
      words = termsIn(/** @type {Values} */ (Object.fromEntries(new FormData(form))));
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
    if (words !== last) weigh((last = words));
  }
  // A stepper's buttons raise no input event.
  for (const type of ["input", "click"]) form.addEventListener(type, changed);
  changed();
  return changed;
}
