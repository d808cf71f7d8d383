"""The two commands that hand out links."""

from typing import Annotated, cast

from msgspec import structs

from mcm.core.engine.arguments import LARGEST_NUMBER, between
from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.events import Reply, answer, secret_answer
from mcm.hub.commands.context import CommandContext
from mcm.personalities.handouts.data import ShownHandout, UploadReply
from mcm.personalities.handouts.maps.data import MarkerRow
from mcm.personalities.handouts.maps.listing import map_row, marker_line
from mcm.personalities.handouts.state import Handout
from mcm.personalities.handouts.titles import Title, find, marks, whose
from mcm.personalities.handouts.views import body_for, is_for_leaders, row_of
from mcm.pictures.parts import PREVIEW
from mcm.server.handouts import links
from mcm.server.handouts.limits import LINK_SECONDS, PICTURE_BYTES, TOO_MANY_BYTES, pictures
from mcm.server.handouts.placing import target_for

__all__ = ["pictures"]

Size = Annotated[int, between(0, LARGEST_NUMBER)]


@pictures.hub_command(
    "/handout show", needs=Needs.ROOM, example="/handout show The duke's letter", secret=True
)
async def show(context: CommandContext, title: Title, *, tree: bool = False) -> Reply:
    """Read a handout, and get a link to its picture that works for a few minutes.

    With `tree=on` a program gets the Markdown parsed, and the words only in the reply's data.
    """
    in_words = not (tree and context.session.for_programs)

    def look(turn: Turn) -> tuple[list[Handout], ShownHandout, list[MarkerRow], bool]:
        found = find(turn, title)
        shown = cast(ShownHandout, {**row_of(turn, found[0]), "body": body_for(turn, found[0])})
        markers = map_row(turn, found[0])["markers"] if in_words and found[0].picture else []
        is_kept_from_some = any("unseen" in each or "private" in each for each in markers)
        is_secret = is_for_leaders(turn, found[0]) or (turn.player.leader and is_kept_from_some)
        return found, shown, markers, is_secret

    (handout, *namesakes), data, markers, is_secret = await context.ask(look)
    lines = [f'"{handout.title}", {whose(handout)} handout']
    if in_words:
        lines += filter(None, [data["body"]])
    elif data["body"]:
        from mcm.personalities.handouts.markdown import tree_of

        data["tree"] = await context.compute(lambda: tree_of(data["body"]))
    else:
        data["tree"] = []
    if picture := handout.picture:
        seconds = data["seconds"] = context.world.limits[LINK_SECONDS]
        link = links.Download(context.live.name, context.account.id, _until(context), handout.id)
        if handout.fogged and "secret" in data:
            data["players_url"] = await _path(context, link)
            link = structs.replace(link, through_fog=picture.id)
        data["url"] = await _path(context, link)
        data["preview"] = f"{data['url']}?part={PREVIEW}"
        lines.append(f"Its picture ({picture.width:,} × {picture.height:,}), {_span(seconds)}:")
        lines.append(context.session.outlet.site + data["url"])
        if "players_url" in data:
            lines.append("That shows what is under the fog, so keep it to yourself. Players get:")
            lines.append(context.session.outlet.site + data["players_url"])
    if markers:
        lines += ["Its markers, which the picture does not show:", *map(marker_line, markers)]
    if namesakes:
        lines.append(f"Others have this title too. Show one by: {', '.join(marks(namesakes))}.")
    return (secret_answer if is_secret else answer)("\n".join(lines), data)


@pictures.hub_command(
    "/handout upload", needs=Needs.ROOM, example="/handout upload Crypt map", secret=True
)
async def upload(
    context: CommandContext, title: Title, *, replace: bool = False, bytes: Size = 0
) -> Reply:
    """Get an address to send a picture to, for a new handout or one of yours.

    The page and the terminal's /upload do this for you. With `bytes=`, a file that is too large
    is refused before it is sent.
    """
    limits = context.world.limits
    limits.check(PICTURE_BYTES, bytes, TOO_MANY_BYTES)
    target = await context.ask(
        lambda turn: target_for(turn, title, bytes, replace=replace, option="replace=on")
    )
    link = links.Upload(context.live.name, context.account.id, _until(context), target)
    path, seconds = await _path(context, link), limits[LINK_SECONDS]
    return (secret_answer if context.subscription.viewer.leader else answer)(
        f"Send a PNG, JPEG, WebP or GIF to this address, as with curl -T FILE ADDRESS. It works "
        f"once, {_span(seconds)}:\n{context.session.outlet.site}{path}",
        UploadReply(upload=path, bytes=limits[PICTURE_BYTES], seconds=seconds),
    )


def _until(context: CommandContext) -> int:
    return links.now(context.world) + context.world.limits[LINK_SECONDS]


async def _path(context: CommandContext, link: links.Link) -> str:
    return links.path_of(link, await links.signing_key(context.store, context.world))


def _span(seconds: int) -> str:
    span = f"{seconds // 60} minutes" if seconds >= 120 else f"{seconds} seconds"
    return f"for the next {span}"
