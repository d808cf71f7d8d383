"""What an attack costs in a crowded room, against the same attack in a small one."""

import itertools
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from statistics import median

from websockets.sync.client import ClientConnection, connect

from benchmarks.growth import ask
from benchmarks.loadgen import Crowd, Reading
from benchmarks.report import Figure, Readings, Result, Target
from benchmarks.rig import Rig
from benchmarks.servers import Server, Site

TABLE = 6
"""The GM and five players. The other members are away, and own most of the characters."""
MEMBERS = 24
TURNS = 4
"""Of the fight, in each round of the measure."""
GM = 0

Line = tuple[int, str]
"""A seat, and what is sent from it."""


@dataclass(frozen=True)
class Size:
    monsters: int
    characters: int
    modifiers: int


SIZES = {"small": Size(4, 5, 3), "crowded": Size(100, 900, 190)}
GAMES = {"dnd": "thac0=12 ac=6", "5e": "attack=+6 ac=12"}
KINDS = ("goblin", "orc", "wolf", "skeleton")
HEROES = ("Bridla", "Osric", "Mira", "Brakka", "Vex")
ATTACKS = {
    "rh": "/rh",
    "use": "/use",
    "monster_rh": "*rh",
    "monster_use": "*use",
}
OTHERS = {"chat": "chat", "next": "*next"}
_SHEET = "str=14 dex=12 con=13 int=10 wis=11 cha=9 level=3 hp=9000"
_SYLLABLES = ("al", "bor", "cun", "dra", "eth", "fin", "gor", "hal", "ith", "jun")
_TAGS = ("attack", "save", "damage", "init", "ac")


def crowded(rig: Rig) -> Result:
    """An attack among 100 monsters, 900 characters and 190 modifiers, against a small room."""
    readings: Readings = {}
    with ExitStack() as stack:
        rooms = {
            f"{game}, {name}": stack.enter_context(_table(rig, game, size))
            for game in GAMES
            for name, size in SIZES.items()
        }
        for name in rig.turns(list(rooms)):
            readings.setdefault(name, []).append(rooms[name].play())
    result = Result(readings, {key: f"{label}, µs" for key, label in (ATTACKS | OTHERS).items()})
    for game, (key, label) in itertools.product(GAMES, (ATTACKS | OTHERS).items()):
        result.compare(f"{label} in {game}", key, f"{game}, crowded", f"{game}, small")
    attacks = (each for each in result.figures if each.label.split()[0] in ATTACKS.values())
    worst = max(attacks, key=lambda each: each.value)
    result.notes += [f"{each.label}: {each.value:.2f}×" for each in result.figures]
    target = Target(3, 1.5, lower_is_better=True)
    result.figures = [Figure("the dearest attack", worst.value, "×", target, worst.rounds)]
    return result


def setting(game: str, size: Size, names: list[str]) -> Iterator[Line]:
    """The same three modifiers reach the attacks in either room."""
    yield GM, f"*set game {game}"
    for seat, hero in enumerate(HEROES, 1):
        yield seat, f"/char new {hero} {_SHEET} {GAMES[game].split()[1]}"
        yield seat, "/inventory add silk rope"
        yield seat, "/action add sword attack=+7 damage=1d8+2[slashing]"
    spellings = map("".join, itertools.product(_SYLLABLES, repeat=3))
    extras = [name.title() for name in itertools.islice(spellings, size.characters - len(HEROES))]
    for name, owner in zip(extras, itertools.cycle(names[1:])):
        yield GM, f"/char new {name} {_SHEET} owner={owner}"
    each_kind = size.monsters // len(KINDS)
    for kind in KINDS:
        yield GM, f"*npc add {kind} count={each_kind} hp=9000 {GAMES[game]}"
        yield GM, f"*action add {kind} bite attack=+6 damage=1d6[piercing]"
        yield GM, f"*reveal {kind}"
    yield GM, '*mod Bridla attack worse 2 "cursed sword"'
    yield GM, '*mod all attack better 1 "blessed ground"'
    yield GM, '*mod goblin attack worse 1 "sunlight"'
    bystanders = [f"{kind}{number}" for number in range(2, each_kind) for kind in KINDS[:2]]
    bearers = zip([*bystanders, *extras], itertools.cycle(_TAGS))
    for bearer, tag in itertools.islice(bearers, size.modifiers - 3):
        yield GM, f'*mod {bearer} {tag} worse 1 "the curse of {bearer}"'
    yield GM, "*fight start"
    yield from ((seat, "/ri") for seat in range(1, TABLE))
    yield GM, "*ri"


def one_turn(number: int) -> Iterator[tuple[str, Line]]:
    """The lines of one turn of the fight, each under the key of its reading."""
    seat, monster = 1 + number % len(HEROES), f"{KINDS[number % len(KINDS)]}1"
    hero = HEROES[seat - 1]
    yield "next", (GM, "*next")
    yield "chat", (seat, f"Watch out, {HEROES[seat - 2]}! It ducks behind the cart.")
    yield "rh", (seat, f"/rh +5 {monster}")
    yield "use", (seat, f"/use sword {monster} +30")
    yield "monster_rh", (GM, f"*rh {monster} {hero}")
    yield "monster_use", (GM, f"*use {monster} bite {hero} +30")


class _Table:
    def __init__(self, server: Server, seats: list[ClientConnection]) -> None:
        self._seats = seats
        self._clock = ~server.pid << 3 | 2  # Linux's clock for all threads of a process
        self._turns = itertools.count()

    def play(self) -> Reading:
        costs: dict[str, list[float]] = {}
        for number in itertools.islice(self._turns, TURNS):
            for key, (seat, line) in one_turn(number):
                costs.setdefault(key, []).append(1e6 * self._cost(self._seats[seat], line))
        return {key: median(each) for key, each in costs.items()}

    def _cost(self, seat: ClientConnection, line: str) -> float:
        """The server's CPU time until it rests, so that panels which come late count too."""
        began = latest = time.clock_gettime(self._clock)
        ask(seat, line)
        while (now := time.clock_gettime(self._clock)) != latest:
            # Panels that are built on a thread pause for nine times as long as they took.
            time.sleep(0.005 + 10 * (now - latest))
            latest = now
        return latest - began


@contextmanager
def _table(rig: Rig, game: str, size: Size) -> Iterator[_Table]:
    crowd = Crowd(rooms=1, size=TABLE if size is SIZES["small"] else MEMBERS)
    site = Site(rig, crowd)
    with site.serving() as server, ExitStack() as stack:
        url, seats = f"ws://127.0.0.1:{server.port}/?format=json", []
        for token in site.tokens:
            seat = stack.enter_context(connect(url, proxy=None, max_size=None, max_queue=None))
            ask(seat, f"/resume {token}")
            ask(seat, "/join crypt" if seats else "/create crypt")
            seats.append(seat)
        for seat in seats[TABLE:]:
            seat.close()
        for number, line in setting(game, size, crowd.names):
            ask(seats[number], line)
        for seat in seats[:TABLE]:
            ask(seat, "/state follow=on")
        table = _Table(server, seats)
        table.play()
        yield table
