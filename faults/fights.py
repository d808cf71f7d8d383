"""A fight that never ends: its moves, and what they must add up to.

The sums are made here from the acknowledged lines. The log gives only their order and their dice.
"""

import random
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from faults.diaries import Diary, Sent, exactly_once
from faults.stored import Stored
from mcm.core.model.events import Facts
from mcm.personalities.characters.roster import SHEETS
from mcm.personalities.fights.state import FIGHT, MONSTERS

OGRES = ("ogre1", "ogre2")
UNSEEN = ("lurker", "gremlin")
"""The first is wounded, and the second comes and goes. No player may hear of either."""
HIT_POINTS = ARROWS = 500_000
"""Of twice as many hit points, so that nobody falls and no healing is lost."""
BEGUN = "The fight is on."

_PLACES = {"ogre1": 9, "shade": 7, "ogre2": 5, "lurker": 6}
_UNDO_STEPS = 20

Numbers = dict[str, int]


def opening(members: list[str]) -> Iterator[tuple[str, str]]:
    """Who sends which line, before the first mishap."""
    leader, *players = members
    yield leader, "*set game 5e"
    for name in players:
        yield name, f"/char new Sir{name} ac=12"
        yield name, f"/hp ={HIT_POINTS}/{2 * HIT_POINTS}"
        yield name, f"/counter add arrows {ARROWS}"
        yield name, "/action add bow attack=+5 damage=1d8+1[piercing] uses=arrows"
    for monster in ("ogre count=2", "shade", "lurker"):
        yield leader, f"*npc add {monster} ac=12 hp={2 * HIT_POINTS}"
    yield leader, "*action add ogre club attack=+5 damage=2d6[bludgeoning]"
    yield leader, "*reveal ogre"
    yield leader, "*fight start"
    for name, place in _places(players).items():
        yield leader, f"/hp {name} ={HIT_POINTS}/{2 * HIT_POINTS}"
        yield leader, f"*place {name} {place}"
    yield leader, "*next"
    yield leader, BEGUN


def move(
    key: str, diary: Diary, players: list[str], panels: dict[str, Any], chance: random.Random
) -> Sent:
    """A leader reads from their panels which monsters are there."""
    ogre, player, n = chance.choice(OGRES), chance.choice(players), chance.randint(1, 99)
    if not diary.leader:
        moves = [
            *[(f"/use bow {ogre}", f"attack {ogre}")] * 3,
            (f"/damage {ogre} {n}", f"damage {ogre} {n}"),
            (f"/heal {player} {n}", f"heal {player} {n}"),
            ("/counter arrows -2", "spend"),
        ]
        return Sent(key, *chance.choice(moves), "fight")
    hidden = {row["kind"]: row["hidden"] for row in panels["monsters"]["monsters"]}
    moves = [
        *[("*next", "next")] * 2,
        (f"*use {ogre} club {player}", f"attack {player}"),
        (f"*damage {ogre},lurker {n}", f"damage {ogre} {n}"),
        (f"*damage lurker {n}", f"damage lurker {n}"),
        (f"/heal {ogre} {n}", f"heal {ogre} {n}"),
        ("*reveal shade", "reveal") if hidden["shade"] else ("*hide shade", "hide"),
        ("*npc remove gremlin" if "gremlin" in hidden else f"*npc add gremlin hp={n}", "npc"),
    ]
    # So that no undo reaches back into the opening, or past the deeds that are kept.
    lately = [each.mark for each in diary.sent[-20:] if each.kind == "fight"][-4:]
    if len(lately) == 4 and "undo" not in lately[:3]:
        moves += [("*undo", "undo")] * 3
    return Sent(key, *chance.choice(moves), "fight")


@dataclass
class _Deed:
    """One line, as the log tells of it."""

    sender: str
    mark: str
    hit: bool = False
    rolled: list[int] = field(default_factory=list)
    """The damage that followed it."""


def check(diaries: list[Diary], stored: Stored) -> Iterator[str]:
    deeds = _deeds_in(stored)
    lines = {
        d.name: [each for each in d.sent if each.kind == "fight" and not each.refused]
        for d in diaries
    }
    miscounted = [
        finding
        for name, sent in lines.items()
        for finding in exactly_once(name, sent, [d.mark for d in deeds if d.sender == name])
    ]
    yield from miscounted
    for deed in deeds:
        if len(deed.rolled) != deed.hit:
            yield f"fight: {deed.sender}'s {deed.mark!r} has hit={deed.hit}, and did {deed.rolled}"
    yield from _struck_out(stored)
    if not miscounted:
        players = [diary.name for diary in diaries if not diary.leader]
        due, found = _worked_out(deeds, lines, players), _found(stored)
        for name in sorted(due.keys() | found.keys()):
            if due.get(name) != found.get(name):
                yield f"fight: {name} is {found.get(name)}, but the lines make it {due.get(name)}"


def _struck_out(stored: Stored) -> Iterator[str]:
    forms = [form for e in stored.events for form in (e.everyone, e.theirs, e.leaders) if form]
    undoings = [data for form in forms if (data := form.data or {}).get("kind") == "undo"]
    named = {id for data in undoings for id in data["targets"]}
    for event in stored.events:
        if event.undone != (event.id in named):
            yield f"fight: the undoings do not agree with {event}"


def _deeds_in(stored: Stored) -> list[_Deed]:
    deeds: list[_Deed] = []
    told = [(e, form.data or {}) for e in stored.events if (form := e.everyone or e.leaders)]
    start = next(n for n, (_, data) in enumerate(told) if data.get("body") == BEGUN)
    turns, is_restated = set(), False
    for event, data in told[start:]:
        assert event.sender is not None
        if data.get("kind") == "damage" and "action" in data and deeds:
            deeds[-1].rolled.append(data["total"])
        elif data.get("kind") == "turn" and is_restated:
            is_restated = False  # The undoing of a turn says whose it is again.
        elif mark := _mark_of(data):
            deeds.append(_Deed(event.sender, mark, data.get("hit", False)))
            turns |= {event.id} if mark == "next" else set()
            is_restated = mark == "undo" and not turns.isdisjoint(data["targets"])
    return deeds


def _mark_of(data: Facts) -> str | None:
    match data:
        case {"kind": "hit", "target": target}:
            return f"attack {target}"
        case {"kind": "damage", "target": target, "total": total}:
            return f"damage {target} {total}"
        case {"kind": "healing", "target": target, "total": total}:
            return f"heal {target} {total}"
        case {"kind": "reveal" | "npc" | "undo" as kind}:
            return str(kind)
    return {"counters": "spend", "turn": "next", "vanished": "hide"}.get(data.get("kind", ""))


def _worked_out(deeds: list[_Deed], lines: dict[str, list[Sent]], players: list[str]) -> Numbers:
    places = _places(players)
    now = {f"{name}'s hp": HIT_POINTS for name in places}
    now |= {f"{name}'s arrows": ARROWS for name in players}
    now |= {"round": 1, "turn": max(places.values()), "in sight": len(OGRES)}
    before: deque[Numbers] = deque(maxlen=_UNDO_STEPS)
    unread = {name: iter(sent) for name, sent in lines.items()}
    for deed in deeds:
        line = next(unread[deed.sender]).line
        if line == "*undo":
            now = before.pop()
        else:
            before.append(dict(now))
            _play(line, deed, now, places)
    return now


def _play(line: str, deed: _Deed, now: Numbers, places: Numbers) -> None:
    match line.split():
        case ["/use", _, target]:
            now[f"{deed.sender}'s arrows"] -= 1
            now[f"{target}'s hp"] -= sum(deed.rolled)
        case ["*use", _, _, target]:
            now[f"{target}'s hp"] -= sum(deed.rolled)
        case ["/damage" | "*damage", targets, amount]:
            for target in targets.split(","):
                now[f"{target}'s hp"] -= int(amount)
        case ["/heal", target, amount]:
            now[f"{target}'s hp"] += int(amount)
        case ["/counter", _, amount]:
            now[f"{deed.sender}'s arrows"] += int(amount)
        case ["*reveal" | "*hide" as word, _]:
            now["in sight"] = len(OGRES) + (word == "*reveal")
        case ["*npc", "add", _, hp]:
            now["gremlin's hp"] = int(hp.removeprefix("hp="))
        case ["*npc", "remove", _]:
            del now["gremlin's hp"]
        case ["*next"]:
            unseen = ("lurker",) if now["in sight"] > len(OGRES) else ("lurker", "shade")
            acting = [place for name, place in places.items() if name not in unseen]
            later = [place for place in acting if place < now["turn"]]
            now["turn"], now["round"] = max(later or acting), now["round"] + (not later)
        case _:
            raise AssertionError(f"no rule for {line}")


def _found(stored: Stored) -> Numbers:
    fight, monsters = stored.all(FIGHT)[""], stored.all(MONSTERS).values()
    assert fight.at is not None
    found = {"round": fight.round, "turn": -fight.at[0]}
    found["in sight"] = sum(each.number > 0 for each in monsters)
    for each in monsters:
        found[f"{each.name}{each.number if each.name == 'ogre' else ''}'s hp"] = each.stats["hp"]
    for sheet in stored.all(SHEETS).values():
        found[f"{sheet.owner_name}'s hp"] = sheet.stats["hp"]
        found[f"{sheet.owner_name}'s arrows"] = sheet.counters[0].left
    return found


def _places(players: list[str]) -> Numbers:
    return {name: 20 - seat for seat, name in enumerate(players)} | _PLACES
