"""The commands that cover and reveal a map."""

from typing import Annotated, Literal

from msgspec.structs import replace

from mcm.personalities.handouts.keeping import keep
from mcm.personalities.handouts.maps import fog, masks
from mcm.personalities.handouts.maps.arguments import MapTitle, numbers_in, off_the_map, picture_of
from mcm.personalities.handouts.maps.data import FogReply
from mcm.personalities.handouts.maps.masks import Shape, Size
from mcm.personalities.handouts.maps.news import tell_of_a_reveal
from mcm.personalities.handouts.maps.state import STROKE_POINTS, STROKE_ROWS
from mcm.personalities.handouts.state import Handout, personality
from mcm.personalities.handouts.telling import tell_readers
from mcm.personalities.handouts.titles import Title, find_own, line_for
from mcm.personalities.stale import check_at
from mcm.plugin import Refusal, Text, Turn, between, fold

Brush = Annotated[int, between(1, 10_000)]

_ROW_WORK = 4
_AREA = "TITLE X Y WIDTH HEIGHT, or TITLE all"


@personality.command("*map cover", example="*map cover Crypt map", secret=True, room_wide=True)
def cover(turn: Turn, title: Title) -> None:
    """Put all of a handout's picture under fog. Players never get the pixels that are covered.

    Do it before you share the map. Any picture that the handout gets later is covered too.
    """
    old = find_own(turn, title)
    text = f'All of "{old.title}" is covered.'
    if fog.fog_of(turn, old).tiles:
        text += f" {line_for(turn, 'undo', old, '*map')} brings back what was revealed."
    elif old.is_shared and old.picture and not old.fogged:
        text += " It was shared before, so players may have seen it."
    fog.cover_all(turn, old)
    _confirm(turn, _fogged(turn, old), text)


@personality.command(
    "*map reveal", example="*map reveal Crypt map 0 0 400 300", usage=_AREA, secret=True
)
def reveal(turn: Turn, title: MapTitle, area: Text) -> None:
    """Lift the fog from a rectangle, in the picture's pixels from its top left corner.

    On a map that has no fog yet, this covers all the rest.
    """
    handout = find_own(turn, title)
    _paint(turn, handout, _rectangle(handout, area), reveal=True)


@personality.command("*map hide", example="*map hide Crypt map 0 0 40 30", usage=_AREA, secret=True)
def hide(turn: Turn, title: MapTitle, area: Text) -> None:
    """Put a rectangle of a map under fog. Links that players already have stop showing it."""
    handout = find_own(turn, title)
    _paint(turn, handout, _rectangle(handout, area), reveal=False)


@personality.command(
    "*map brush",
    example="*map brush Crypt map reveal 60 100,100 250,120 300,400",
    usage="TITLE reveal|hide WIDTH X,Y…",
    secret=True,
)
def brush(
    turn: Turn, title: MapTitle, mode: Literal["reveal", "hide"], width: Brush, points: Text
) -> None:
    """Reveal or hide along a path, with a round brush of that width in pixels."""
    handout = find_own(turn, title)
    numbers, size = numbers_in(points, 2 * turn.limit(STROKE_POINTS)), _size_of(handout)
    turn.check_limit(STROKE_POINTS, (len(numbers) + 1) // 2, "Paint it in several strokes.")
    if not numbers or len(numbers) % 2:
        raise Refusal("Each point needs an X and a Y, as in 100,250.", argument="points")
    path = list(zip(numbers[::2], numbers[1::2], strict=True))
    rows = masks.rows_crossed(size, path, width)
    turn.check_limit(STROKE_ROWS, rows, "Paint it in several strokes.")
    turn.foresee(_ROW_WORK * rows + rows * size[0] // 2000)
    _paint(turn, handout, masks.stroke(size, path, width), reveal=mode == "reveal")


@personality.command("*map undo", example="*map undo Crypt map", secret=True)
def undo(turn: Turn, title: Title, *, at: str | None = None) -> None:
    """Take back the last change to a map's fog. Send it again to go further back."""
    handout = find_own(turn, title)
    picture_of(handout)
    now = fog.fog_of(turn, handout)
    check_at(at, fog.digest_of(now), "The fog has changed since.")
    if not now.steps:
        raise Refusal(f'No change to the fog of "{handout.title}" can be taken back.', "not_found")
    _mind_the_thread(turn, handout)
    revealed = fog.share_revealed(turn, handout)
    fog.step_back(turn, handout)
    if fog.share_revealed(turn, handout) > revealed:
        tell_of_a_reveal(turn, handout)
    _confirm(turn, handout, f"Took back the last change. {_extent(turn, handout)}")


@personality.command("*map uncover", example="*map uncover Crypt map", secret=True, room_wide=True)
def uncover(turn: Turn, title: Title) -> None:
    """Take a map's fog away for good, so that it is a plain picture again."""
    old = find_own(turn, title)
    if not old.fogged:
        raise Refusal(f'"{old.title}" has no fog.', "not_found")
    if old.is_shared and old.picture and fog.share_revealed(turn, old) < 1:
        turn.hold_back(f'Players would see all of "{old.title}".')
    fog.forget_fog(turn, old)
    handout = keep(turn, replace(old, fogged=False))
    tell_readers(turn, handout, "fog", "takes the fog off {}")
    turn.reply_secret(f'"{handout.title}" has no fog now.')


def _size_of(handout: Handout) -> Size:
    picture = picture_of(handout)
    return picture.width, picture.height


def _rectangle(handout: Handout, area: str) -> Shape:
    if fold(area) in ("all", "everything"):
        return masks.everything(_size_of(handout))
    numbers = numbers_in(area, 4)
    if len(numbers) != 4 or min(numbers[2:]) < 1:
        raise Refusal(
            "Give X, Y, WIDTH and HEIGHT in pixels, as in 0 0 400 300, or say all. "
            "The width and height are at least 1.",
            argument="area",
        )
    return masks.rectangle(_size_of(handout), *numbers)


def _paint(turn: Turn, old: Handout, shape: Shape, *, reveal: bool) -> None:
    if not shape:
        raise off_the_map(picture_of(old))
    if reveal:
        _mind_the_thread(turn, old)
    elif not old.fogged:
        fog.paint(turn, old, masks.everything(_size_of(old)), reveal=True)
    is_changed = fog.paint(turn, old, shape, reveal=reveal)
    text = "Revealed." if reveal else "Hidden."
    if not is_changed:
        text = f"That was {'revealed' if reveal else 'covered'} already."
    elif reveal and not old.fogged:
        text = "Revealed, and the rest is now covered."
    elif reveal:
        tell_of_a_reveal(turn, old)
    handout = _fogged(turn, old)
    _confirm(turn, handout, f"{text} {_extent(turn, handout)}")


def _mind_the_thread(turn: Turn, handout: Handout) -> None:
    """A map has one fog, which a leader who plays in private may forget."""
    thread = turn.thread
    if thread and thread.private and (handout.for_all or not all(map(thread.has, handout.readers))):
        turn.hold_back(f'All who have "{handout.title}" would see that, not only {thread.name}.')


def _fogged(turn: Turn, old: Handout) -> Handout:
    if old.fogged:
        return old
    handout = keep(turn, replace(old, fogged=True))
    with turn.speaking_in(None):
        tell_readers(turn, handout, "fog", "puts fog on {}")
    return handout


def _extent(turn: Turn, handout: Handout) -> str:
    text = f'{fog.in_words(fog.share_revealed(turn, handout))} of "{handout.title}" is revealed.'
    return text if handout.is_shared else f"{text} It is not shared yet."


def _confirm(turn: Turn, handout: Handout, text: str) -> None:
    turn.reply_secret(text, FogReply(id=handout.id, at=fog.digest_of(fog.fog_of(turn, handout))))
