// Registers the features, starts each part of the page, and then the connection.

import { editLayer, startComposer } from "./composer/composer.js";
import { paneLayer } from "./core/layout.js";
import { offered, register } from "./core/registry.js";
import { state, update } from "./core/state.js";
import features from "./features/index.js";
import { startLog } from "./log/view.js";
import { followLink } from "./net/account.js";
import { receive } from "./net/incoming.js";
import { readLink } from "./net/links.js";
import { connect } from "./net/socket.js";
import { startAttention } from "./shell/attention.js";
import { startBar } from "./shell/bar.js";
import { drawDoor, startDoor } from "./shell/door.js";
import { startSide } from "./shell/side.js";
import { startSlots } from "./shell/slots.js";
import { startBack } from "./ui/back.js";
import { dialogLayer } from "./ui/dialog.js";

register(features);
readLink();
addEventListener("hashchange", () => {
  if (!readLink()) return;
  if (state.stage !== "inside") drawDoor();
  else if (state.connection === "up") followLink();
});

startDoor();
startBar();
startSlots();
startLog();
startComposer();
startSide();
startAttention();
for (const start of offered("starts").flat()) start();
const inPanes = offered("panes")
  .flat()
  .flatMap(({ layer }) => layer ?? []);
startBack([dialogLayer, ...inPanes, paneLayer, ...offered("layers").flat(), editLayer]);
connect({ message: receive, lost: () => update({ connection: "down" }) });
