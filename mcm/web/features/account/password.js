// Changing one's password, and an admin's link for someone who has forgotten theirs.

/** @import {Reply} from "../../core/message.js" */
/** @import {ResetReply} from "../../protocol.js" */
import { can, forBuiltIn } from "../../core/commands.js";
import { state } from "../../core/state.js";
import { counted, plain, quoted } from "../../core/words.js";
import { resetLink } from "../../net/links.js";
import { send } from "../../net/send.js";
import { field, fold, note } from "../../ui/controls.js";
import { copyButton } from "../../ui/copying.js";
import { closeDialog, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { form } from "../../ui/forms.js";
import { newPasswordFields } from "../../ui/new-password.js";
import { refusalOf } from "../../ui/refusals.js";
import { toast } from "../../ui/toast.js";

export function changePassword() {
  /** @param {Record<string, string>} values */
  async function change({ password }) {
    // The guard is for someone who types another's name first, which this form can't be taken for.
    const reply = await send(forBuiltIn(`/passwd ${password}`), { insists: true });
    if (reply.code) throw refusalOf(reply, { new: "password" });
    closeDialog();
    toast(plain(reply.text));
  }
  const title = "Change your password";
  return fold(title, false, form(title, change, newPasswordFields(), h("button", {}, "Change")));
}

export function resetAnothersPassword() {
  if (!state.admin || state.sharing || !can("/reset")) return null;
  const title = "Reset someone's password";
  return fold(
    title,
    false,
    form(
      title,
      ({ name }) => showResetLink(name),
      field("Their account's name", "name", { required: true }),
      h("button", {}, "Make a link"),
    ),
  );
}

/** @param {string} account */
async function showResetLink(account) {
  /** @type {Reply<ResetReply>} */
  const reply = await send(forBuiltIn(`/reset ${quoted(account)}`));
  if (reply.code) throw refusalOf(reply, {}, "name");
  if (!reply.data || state.sharing) return;
  const { name, code, hours } = reply.data;
  openDialog(
    `A new password for ${name}`,
    h("p", {}, `Send this to ${name} alone. Whoever opens it takes over the account.`),
    field("Password link", "link", { value: resetLink(code), readonly: true }),
    note(`It works once, within ${counted(hours, "hour")}.`),
    h("div.row", {}, copyButton()),
  );
}
