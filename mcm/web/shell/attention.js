// Calling a player back: the tab's title and, if allowed, a notification.

/** @import {Message} from "../core/message.js" */
import { isAmendment, log } from "../core/entries.js";
import { offered } from "../core/registry.js";
import { keepDrawn, state } from "../core/state.js";
import { dotted } from "../core/words.js";

let unseen = 0;
/** @type {string[]} */
let calledFor = [];

export function startAttention() {
  log.listeners.push(noteNews);
  keepDrawn(() => {
    const calls = callsOnMe();
    const fresh = calls.find(({ key }) => !calledFor.includes(key));
    calledFor = calls.map(({ key }) => key);
    if (fresh) notify(fresh.words);
    setTitle();
  });
  document.addEventListener("visibilitychange", () => {
    unseen = 0;
    setTitle();
  });
}

/** @param {Message} event One that the screen may show. */
function noteNews(event) {
  if (event.from === state.me || isAmendment(event)) return;
  if (document.hidden) unseen++;
  const alerts = offered("alerts").flat();
  const words = alerts.map((alert) => alert(event)).find(Boolean);
  if (words) notify(words);
  setTitle();
}

function callsOnMe() {
  const callers = offered("calls").flat();
  return callers.flatMap((calls) => calls());
}

function setTitle() {
  const [call] = callsOnMe();
  const title = dotted(call && `▶ ${call.words}`, state.room, "MCM");
  document.title = `${unseen ? `(${unseen}) ` : ""}${title}`;
}

/** @param {string} words */
function notify(words) {
  if (document.hasFocus() || !("Notification" in window) || Notification.permission !== "granted")
    return;
  try {
    // By its tag, a notice from the server takes this one's place.
    const shown = new Notification(words, { body: `In ${state.room}`, tag: state.room });
    shown.onclick = () => window.focus();
    addEventListener("focus", () => shown.close(), { once: true });
  } catch {
    navigator.vibrate?.(200); // Android shows notifications only from a service worker.
  }
}
