"""Whom each marker stands for now, and who may see it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from mcm.personalities.creatures import SHEET
from mcm.personalities.fights import MONSTER, Fighter, creature_of, fighter_for, is_dead, monsters
from mcm.personalities.fights.cast import ref_of, sheet_at
from mcm.personalities.fights.fighters import character_of
from mcm.personalities.fights.life import is_down
from mcm.personalities.fights.state import Place
from mcm.personalities.handouts.maps.data import MarkerRow
from mcm.personalities.handouts.maps.fog import fog_of, is_revealed
from mcm.personalities.handouts.maps.spots import Spot, spot_at
from mcm.personalities.handouts.maps.state import MARKERS, Marker
from mcm.personalities.handouts.state import Handout
from mcm.plugin import Member, Thread, Turn, fold, scenes

PARTY = Fighter("/party", "The party")
"""One marker for them all."""


@dataclass(frozen=True)
class Placed:
    spot: Spot
    order: int
    fighter: Fighter
    scene: Thread | None
    """A monster's thread, or the private one in which anyone else was put here."""
    row: MarkerRow
    """As players get it, but for what rests on which of them looks."""

    def is_known_to(self, member: Member) -> bool:
        return member.leader or self.scene is None or self.scene.has(member.id)


def spot_for(turn: Turn, handout: Handout, fighter: Fighter) -> Spot:
    """A monster's marker goes wherever the monster does, so it is filed under no thread."""
    if fighter.monster:
        return Spot("", handout.id, "", f"{MONSTER}{fighter.monster.serial}")
    thread = turn.thread.name if turn.thread and turn.thread.private else ""
    return Spot(fighter.owner, handout.id, thread, fighter.id.partition("/")[2])


class Markers:
    """Made for one line or panel, so that monsters are listed once."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self.by_map: defaultdict[str, dict[Spot, Marker]] = defaultdict(dict)
        for key, marker in MARKERS.all(turn).items():
            spot = spot_at(key)
            self.by_map[spot.map][spot] = marker

    def on(self, handout: Handout) -> list[Placed]:
        """Oldest first, secret ones too. Those of the departed are left out."""
        turn, fog, placed = self._turn, fog_of(self._turn, handout), []
        for spot, marker in self.by_map.get(handout.id, {}).items():
            fighter, scene = self._bearer(spot, marker)
            if fighter is None:
                continue
            row = _row(turn, fighter, marker, scene)
            can_be_covered = handout.fogged and row["kind"] != "party"
            if fighter.hidden:
                row["unseen"] = "hidden"
            elif can_be_covered and not is_revealed(turn, handout, fog, marker.x, marker.y):
                row["unseen"] = "fog"
            placed.append(Placed(spot, marker.order, fighter, scene, row))
        return sorted(placed, key=lambda each: each.order)

    def _bearer(self, spot: Spot, marker: Marker) -> tuple[Fighter | None, Thread | None]:
        if spot.who.startswith(MONSTER):
            return self._monsters.get(spot.who, (None, None))
        if spot.thread and spot.thread not in self._threads:
            return None, None
        return _person(self._turn, spot, marker), self._threads.get(spot.thread)

    @cached_property
    def _threads(self) -> dict[str, Thread]:
        return {each.name: each for each in scenes(self._turn) if each}

    @cached_property
    def _monsters(self) -> dict[str, tuple[Fighter | None, Thread | None]]:
        found: dict[str, tuple[Fighter | None, Thread | None]] = {}
        for scene in (None, *(each for each in self._threads.values() if not each.closed)):
            with self._turn.speaking_in(scene):
                for each in monsters(self._turn, hidden_too=True):
                    assert each.monster is not None
                    found[f"{MONSTER}{each.monster.serial}"] = each, scene
        return found


def latest_for(member: Member, placed: Iterable[Placed]) -> list[Placed]:
    """For each bearer, the last place that this member knows of."""
    return list({each.fighter.id: each for each in placed if each.is_known_to(member)}.values())


def rows_for(member: Member, placed: Iterable[Placed]) -> list[MarkerRow]:
    rows: list[MarkerRow] = []
    for each in latest_for(member, placed):
        row, fighter = each.row.copy(), each.fighter
        if "unseen" in row and not member.leader:
            continue
        row["mine"] = member.leader or fighter.owner == member.id
        if member.leader and fighter.monster:
            row["ref"] = ref_of(fighter.name, fighter.monster)
        rows.append(row)
    return sorted(rows, key=_place_in_the_list)


def _place_in_the_list(row: MarkerRow) -> tuple[object, ...]:
    return row["kind"] != "party", fold(row["name"]), row.get("thread", ""), row["x"], row["y"]


def _person(turn: Turn, spot: Spot, marker: Marker) -> Fighter | None:
    key, owner = f"{spot.owner}/{spot.who}", turn.member(spot.owner)
    if key == PARTY.id:
        return PARTY
    if spot.owner and owner is None:
        return None
    if owner and not spot.who:
        return Fighter(owner.id, owner.name, owner.id)
    if not spot.who.startswith(SHEET):
        return Fighter(key, marker.name, spot.owner)
    sheet = sheet_at(turn, key, Place(name=marker.name))
    return fighter_for(turn, sheet) if sheet else None


def name_of(turn: Turn, fighter: Fighter) -> str:
    character = None if fighter.monster else character_of(turn, fighter)
    return character.name if character else fighter.name


def _row(turn: Turn, fighter: Fighter, marker: Marker, scene: Thread | None) -> MarkerRow:
    owner = turn.member(fighter.owner)
    is_party = fighter is PARTY or (owner is not None and not owner.leader)
    creature = fighter.monster or creature_of(turn, fighter)
    row = MarkerRow(
        name=name_of(turn, fighter),
        ref="party" if fighter is PARTY else fighter.typed,
        kind="monster" if fighter.monster else "party" if is_party else "npc",
        x=marker.x,
        y=marker.y,
        mine=False,
        down=is_dead(creature) or is_down(creature),
    )
    if scene and not scene.closed and (scene.private or fighter.monster):
        row["thread"] = scene.name
    if scene and scene.private:
        row["private"] = True
    return row
