"""`*invite`, whose link needs to know where the server can be reached."""

import re
from ipaddress import ip_address
from typing import Annotated, Literal
from urllib.parse import urlencode

from mcm.core import dispatch
from mcm.core.engine.arguments import Argument
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Reply
from mcm.core.model.qr_codes import in_blocks, qr_rows
from mcm.core.social.data import InviteReply, Reach
from mcm.core.social.invites import PLAIN_INVITE, invite_codes
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.declaring import HubCommands
from mcm.hub.config import Config
from mcm.server import lan

inviting = HubCommands(invite_codes.name, invite_codes.title)

_PAGE = re.compile(r"https?://(\[[0-9a-fA-F:.]{2,45}\]|[\w.-]{1,253})(:\d{1,5})?", re.ASCII)
_PATH = re.compile(r"(/[\w.~%/-]{0,200})?", re.ASCII)
_WARNINGS: dict[Reach, str] = {
    "machine": "That address works only on this machine. For friends on your network, start the "
    "server with --lan. For friends elsewhere, see the hosting guide.",
    "network": "That address works only for friends on the same network.",
    "anywhere": "",
}
_NO_NETWORK = "That address works only on this machine, which is on no network just now."
_SWAPPED = (
    "The address that you use works only on this machine, so the link has its address on the "
    "network. Friends must be on the same one."
)


def _page(turn: Turn, typed: str) -> str:
    site = _PAGE.match(typed)
    if not (site and _PATH.fullmatch(typed, site.end())):
        raise Refusal("page= takes the address of this server's page, like https://example.org/.")
    return typed if typed[site.end() :] else f"{typed}/"


Page = Annotated[str, Argument(_page, "word")]


@inviting.hub_command("*invite", needs=Needs.ROOM, example="*invite", in_a_turn=PLAIN_INVITE)
async def invite(
    context: CommandContext,
    config: Config,
    new: Literal["new"] | None = None,
    *,
    page: Page | None = None,
) -> Reply:
    """Show the room's invite code, link and QR code. With `new`, the old ones stop working.

    The link has the address by which you connected, or the one in `page=`, such as a tunnel's.
    """
    page = page or f"{context.session.outlet.site}/"
    if not _PAGE.match(page):
        page = lan.page_at(config, "localhost")
    reach = reach_of(page)
    warning = _WARNINGS[reach]
    if reach == "machine" and config.lan:
        better = await context.compute(lambda: lan.page_for_friends(config))
        page, warning = (better, _SWAPPED) if better else (page, _NO_NETWORK)

    def play(turn: Turn) -> None:
        dispatch.play(turn, PLAIN_INVITE, f" {new}" if new else "")
        room, code = turn.room.name, (turn.response.data or {}).get("code")
        if code is None:
            return  # A plug-in's BEFORE_COMMAND has dealt with it.
        link = f"{page}#{urlencode({'join': room, 'code': code})}"
        data = InviteReply(room=room, code=code, link=link, reach=reach_of(page), qr=qr_rows(link))
        lines = [turn.response.text, "Or by this link:", link]
        if warning:
            lines.append(warning)
        if not context.session.for_programs:
            lines += in_blocks(data["qr"])
        turn.reply("\n".join(lines), data)

    return await context.decide(play)


def reach_of(page: str) -> Reach:
    """As far as the address itself tells."""
    site = _PAGE.match(page)
    host = site[1].strip("[].").lower() if site else "localhost"
    try:
        ip = ip_address(host)
    except ValueError:
        if host.rpartition(".")[2] == "localhost":
            return "machine"
        is_local = "." not in host or host.endswith((".local", ".lan", ".home.arpa", ".internal"))
        return "network" if is_local else "anywhere"
    if ip.is_loopback or ip.is_unspecified:
        return "machine"
    return "anywhere" if ip.is_global else "network"
