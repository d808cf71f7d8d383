// What to do with each thing that the server sends unasked.

/** @import {Message} from "../core/message.js" */
import { addEvent, addReply, amend, isInLog, log } from "../core/entries.js";
import { forMessage, offered } from "../core/registry.js";
import { onScreen } from "../core/sharing.js";
import { state, update } from "../core/state.js";
import { speak } from "../ui/toast.js";
import { ENDED, greeted, signedOut } from "./account.js";
import { move } from "./moving.js";
import { patchPanels } from "./panels.js";
import { removed } from "./room.js";

const TYPING_MILLISECONDS = 6000;

/** @type {Map<string, number>} */
const typingTimers = new Map();
/** The last change to one's own membership, in whichever thread was shown.
 * @type {Message | undefined} */
let ownChange;

/** What is not stored, by its "type/kind" or its type.
 * @type {Record<string, (notice: Message) => unknown>} */
const NOTICES = {
  hello: greeted,
  move,
  panels: patchPanels,
  typing: (notice) => isInLog(notice) && setTyping(notice.from ?? "", true),
  presence() {}, // The panel of members tells it too.
  "info/restart"() {}, // The banner tells it.
  "info/signed_out": () => signedOut(ENDED),
  "info/removed": () => removed(ownDeparture()),
};
const ENDS_TYPING = new Set(["say", "emote"]);

/** @param {Message} message */
export function receive(message) {
  if (message.room && message.room !== state.room) return;
  const handle = message.id ? stored : forMessage([NOTICES, ...offered("notices")], message);
  if (handle) handle(message);
  else if (state.room && message.text) addReply(message);
}

/** @param {Message} event */
function stored(event) {
  amend(event);
  addEvent(event);
  if (event.data?.kind === "member" && event.data.name === state.me) ownChange = event;
  if (ENDS_TYPING.has(event.type)) setTyping(event.from ?? "", false);
  const shown = onScreen(event);
  if (!shown) return;
  if (state.connection === "up") speak(shown.text ?? "");
  for (const listener of log.listeners) listener(shown);
}

/** The event that ended one's membership, which comes just before the notice. */
function ownDeparture() {
  const last = ownChange;
  ownChange = undefined;
  return ["left", "kicked", "banned"].includes(last?.data?.change) ? last : undefined;
}

/** @param {string} name @param {boolean} isTyping */
function setTyping(name, isTyping) {
  clearTimeout(typingTimers.get(name));
  if (isTyping)
    typingTimers.set(
      name,
      setTimeout(() => setTyping(name, false), TYPING_MILLISECONDS),
    );
  else typingTimers.delete(name);
  if (isTyping === state.typing.includes(name)) return;
  update({
    typing: isTyping ? [...state.typing, name] : state.typing.filter((each) => each !== name),
  });
}
