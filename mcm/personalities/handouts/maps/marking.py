"""The commands that place and remove markers. They leave nothing in the log."""

import re

from mcm.personalities.fights import Fighter
from mcm.personalities.fights.fighters import fighter_named, may_act_for
from mcm.personalities.handouts.maps.arguments import MapTitle, numbers_in, off_the_map, picture_of
from mcm.personalities.handouts.maps.markers import (
    PARTY,
    Markers,
    Placed,
    latest_for,
    name_of,
    spot_for,
)
from mcm.personalities.handouts.maps.spots import Spot, forget_markers
from mcm.personalities.handouts.maps.state import MARKERS, MOST_MARKERS, Marker
from mcm.personalities.handouts.state import HANDOUTS, Handout, personality
from mcm.personalities.handouts.titles import find, only
from mcm.plugin import FORGOTTEN, Refusal, Text, Turn, fold

_POINT = re.compile(r"(?:\sat)?[\s(]+([^\s,;()]*\d[\s,;]+[^\s,;()]*\d)\)?$")
_LONGEST = 200
_WHY_UNSEEN = {"hidden": "since it is hidden", "fog": "since it is under the fog"}


@personality.command(
    "/map mark",
    "/map move",
    example="/map mark Crypt map me 120 80",
    usage="TITLE NAME X Y",
    secret=True,
)
def mark(turn: Turn, title: MapTitle, name_and_place: Text) -> None:
    """Put the marker of your character or henchman on a map, or move it.

    A leader can mark anyone, a monster, or `party` for one marker that stands for them all.
    Players see only the party's markers under the fog, and none for a hidden monster.
    """
    handout = _map(turn, title)
    point = _POINT.search(name_and_place) if len(name_and_place) <= _LONGEST else None
    numbers = numbers_in(point[1], 2) if point else []
    if point is None or len(numbers) != 2:
        raise Refusal("Give a name, and then X and Y in pixels, as in me 120 80.")
    picture, (x, y) = picture_of(handout), numbers
    fighter = _own(turn, name_and_place[: point.start()])
    if not (0 <= x < picture.width and 0 <= y < picture.height):
        raise off_the_map(picture)
    markers, spot = Markers(turn), spot_for(turn, handout, fighter)
    placed, stored = markers.on(handout), markers.by_map[handout.id]
    _mind_a_private_place(turn, fighter, spot, placed)
    _remove(turn, fighter, spot, placed)
    _make_room(turn, spot, [each for each in stored if each != spot], placed)
    order = 1 + max((each.order for each in stored.values()), default=0)
    name = "" if fighter.monster or fighter.is_member else fighter.name
    MARKERS.put(turn, spot.key, Marker(x, y, order, name))
    text = f'{name_of(turn, fighter)} is at {x}, {y} on "{handout.title}".'
    unseen = next((p.row.get("unseen") for p in Markers(turn).on(handout) if p.spot == spot), None)
    _answer(turn, f"{text} Players don't see it, {_WHY_UNSEEN[unseen]}." if unseen else text)


@personality.command("/map unmark", example="/map unmark Crypt map me", secret=True)
def unmark(turn: Turn, title: MapTitle, name: Text) -> None:
    """Take a marker off a map."""
    handout, fighter = _map(turn, title), _own(turn, name)
    spot, placed = spot_for(turn, handout, fighter), Markers(turn).on(handout)
    known = [
        each for each in placed if each.fighter.id == fighter.id and each.is_known_to(turn.player)
    ]
    if not known:
        raise Refusal(f'{name_of(turn, fighter)} has no marker on "{handout.title}".', "not_found")
    if spot.thread and all(each.spot.thread != spot.thread for each in known):
        raise Refusal("That marker was not placed in this thread. Take it off in the main room.")
    _remove(turn, fighter, spot, placed)
    text = f'Took {name_of(turn, fighter)} off "{handout.title}".'
    if spot.thread and any(each.spot.thread != spot.thread for each in known):
        text = f"{name_of(turn, fighter)} is back where those outside this thread last saw them."
    _answer(turn, text)


@personality.provides(FORGOTTEN)
def _clear_their_maps(turn: Turn, account_id: str) -> None:
    """Their pictures go with the account, but others' markers on them are not filed under it."""
    for handout in HANDOUTS.all(turn, f"{account_id}/").values():
        forget_markers(turn, handout)


def _map(turn: Turn, title: str) -> Handout:
    if turn.player.muted:
        raise Refusal("You are muted in this room. A leader can *unmute you.", "denied")
    return only(turn, find(turn, title))


def _own(turn: Turn, name: str) -> Fighter:
    is_party = fold(name.strip(' "')) in ("party", "the party") and not turn.find_member(name)
    fighter = PARTY if is_party else fighter_named(turn, name)
    if not may_act_for(turn, fighter):
        raise Refusal(f"{name_of(turn, fighter)} is not yours to move. A leader can.", "denied")
    return fighter


def _remove(turn: Turn, fighter: Fighter, spot: Spot, placed: list[Placed]) -> None:
    """In a private thread, only what was placed there. All hear what is done elsewhere."""
    for each in placed:
        if each.fighter.id == fighter.id and spot.thread in ("", each.spot.thread):
            MARKERS.remove(turn, each.spot.key)


def _mind_a_private_place(turn: Turn, fighter: Fighter, spot: Spot, placed: list[Placed]) -> None:
    for each in () if spot.thread or fighter.monster else latest_for(turn.player, placed):
        if each.fighter.id == fighter.id and "thread" in each.row:
            turn.hold_back(
                f"{each.row['name']} was last moved in the thread {each.row['thread']}, and from "
                "here all would see where they are."
            )


def _make_room(turn: Turn, spot: Spot, others: list[Spot], placed: list[Placed]) -> None:
    """Markers of the departed stay until their room is needed, since *undo may bring them back."""
    alike = [each for each in others if (each.owner, each.thread) == (spot.owner, spot.thread)]
    if len(alike) >= turn.limit(MOST_MARKERS):
        departed = {*alike} - {each.spot for each in placed}
        for each in departed:
            MARKERS.remove(turn, each.key)
        turn.check_limit(MOST_MARKERS, len(alike) - len(departed) + 1)


def _answer(turn: Turn, text: str) -> None:
    (turn.reply_secret if turn.player.leader else turn.reply)(text)
