// A sheet's items, and adding one.

/** @import {Holder} from "../characters/holder.js" */
/** @import {Shown} from "../characters/viewing.js" */
import { run } from "../../net/acts.js";
import { button, field, iconButton } from "../../ui/controls.js";
import { openForm } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { ending } from "../../ui/fields.js";
import { arg } from "../../ui/refusals.js";
import { part } from "../characters/parts.js";
import { openItem } from "./giving.js";

/** @param {Shown} now */
export function itemList({ sheet: { items }, holder }) {
  const rows = items?.map((item) => {
    const face = [h("bdi", {}, item.name), item.count > 1 && h("small", {}, ` ×${item.count}`)];
    return h(
      "li",
      { "data-key": item.name },
      button(face, () => openItem(holder, item)),
    );
  });
  return (
    rows &&
    part(
      "Items",
      iconButton("plus", "Add an item", () => openNewItem(holder)),
      h("ul.items", {}, rows),
    )
  );
}

/** @param {Holder} holder */
export function openNewItem({ name, who }) {
  openForm(
    "Add an item",
    `An item for ${name}`,
    ({ item }) => run(`/inventory add ${arg(item, "item")} who=${who}`, {}, "item"),
    field("Item", "item", { required: true, autofocus: true, placeholder: "rope, or 20 arrows" }),
    ending("Add"),
  );
}
