"""Two tables play through a list of mishaps, and then the checker reads the database."""

import asyncio
import random
from dataclasses import dataclass

import httpx

from faults import checker, fights, notices, pictures
from faults.diaries import Diary
from faults.mishaps import KILLS, STOPS, Game, Mishap, Stuck
from faults.plants import plant_in_database
from faults.player import Player
from faults.stage import Stage, staged
from faults.stored import Stored, read_room
from faults.transfers import Transfers
from faults.weather import Weather
from tests.support.clients import Reachable
from tests.support.services import Inbox, Services

TABLES = {"crypt": ["gm", "alice", "bob", "carol"], "tower": ["dm", "erin", "frank", "grace"]}
FIGHTING = "tower"
"""The other table rolls the classic rolls, and has notices."""
THREADS = {"tavern": (), "cellar": (1, 2), "attic": (2, 3)}
"""In each room, with the seats of a private one's players."""


@dataclass
class Outcome:
    diaries: dict[str, list[Diary]]
    handouts: dict[str, list[pictures.Handout]]
    stored: dict[str, Stored]
    weather: Weather
    findings: list[str]


async def run(engine: str, mishaps: list[Mishap], seed: int, *plants: str) -> Outcome:
    """The seed fixes the order of the mishaps, but not how the processes interleave."""
    names = [name for members in TABLES.values() for name in members]
    diaries = {
        room: [
            Diary(name, room, name == members[0], _threads_of(name, members)) for name in members
        ]
        for room, members in TABLES.items()
    }
    handouts: dict[str, list[pictures.Handout]] = {room: [] for room in TABLES}
    weather, findings = Weather(), []
    options = ("--no-rate-limits", *notices.OPTIONS)
    async with (
        Services() as services,
        staged(engine, names, *options) as stage,
        httpx.AsyncClient(trust_env=False, headers={"Connection": "close"}) as http,
    ):
        inboxes = {name: services.ntfy() for name in names if name not in TABLES[FIGHTING]}
        await _open_rooms(stage, inboxes)
        if plants:
            await _plant(stage, plants)
        players = [
            Player(
                diary,
                TABLES[room],
                Transfers(diary, handouts[room], weather, http),
                *(stage, weather, seed),
                is_fighting=room == FIGHTING,
            )
            for room in TABLES
            for diary in diaries[room]
        ]
        try:
            await _play(Game(stage, players, weather, random.Random(seed)), mishaps)
            await notices.until_all_are_sent(stage.database)
        except Stuck as stuck:
            findings.append(str(stuck))
        for node in stage.nodes:
            if not node.process.is_alive():
                findings.append(f"crash: a node ended with status {node.process.exitcode}")
            await node.kill()
            findings += _unexpected(node.log.read_text(errors="replace"))
        stored = {room: read_room(stage.database, room) for room in TABLES}
    stops = sum(mishap in STOPS for mishap in mishaps)
    findings += fights.check(diaries[FIGHTING], stored[FIGHTING])
    for room in TABLES:
        findings += checker.check(diaries[room], stored[room])
        findings += pictures.check(handouts[room], stored[room])
        for diary in diaries[room]:
            if inbox := inboxes.get(diary.name):
                findings += notices.check(diary, stored[room], inbox, stops)
    findings += [f"notice: {fault}" for fault in services.faults]
    weather.counts["notices"] = sum(len(inbox.taken) for inbox in inboxes.values())
    weather.counts["acknowledged"] = sum(node.acknowledged for node in stage.nodes)
    weather.counts["deliveries"] = sum(len(player.diary.seen) for player in players)
    return Outcome(diaries, handouts, stored, weather, findings)


async def _open_rooms(stage: Stage, inboxes: dict[str, Inbox]) -> None:
    server = Reachable()
    server.url = stage.nodes[0].url
    clients = {}
    for room, members in TABLES.items():
        for name in members:
            client = clients[name] = await server.json()
            await client(f"/resume {stage.tokens[name]}")
            await client(f"/create {room}" if name == members[0] else f"/join {room}")
            if name in inboxes:
                await client(notices.subscribing(inboxes[name]))
        for thread, seats in THREADS.items():
            seated = " ".join(members[seat] for seat in seats)
            await clients[members[0]](f"*thread open {thread} {seated}")
    for name, line in fights.opening(TABLES[FIGHTING]):
        await clients[name](line, thread="main")
    server.hang_up()


async def _plant(stage: Stage, plants: tuple[str, ...]) -> None:
    [node] = stage.nodes
    await node.kill()
    plant_in_database(stage.database, plants)
    node.plants = plants
    await node.start()


def _threads_of(name: str, members: list[str]) -> tuple[str, ...]:
    seat = members.index(name)
    return tuple(each for each, seats in THREADS.items() if not (seat and seats) or seat in seats)


async def _play(game: Game, mishaps: list[Mishap]) -> None:
    playing = [asyncio.create_task(player.play()) for player in game.players]
    try:
        for mishap in game.chance.sample(mishaps, len(mishaps)):
            if mishap not in KILLS:
                await game.want_upload()
            await mishap(game)
            game.weather.counts[mishap.__name__] += 1
            for node in game.stage.nodes:
                await game.play_on(2, node)
        await game.until("the last upload", lambda: game.weather.upload == "none")
        game.weather.closing = True
        await game.until("the last goodbye", lambda: all(task.done() for task in playing))
    finally:
        for task in playing:
            task.cancel()
        for ending in await asyncio.gather(*playing, return_exceptions=True):
            if isinstance(ending, Exception):
                raise ending


def _unexpected(log: str) -> list[str]:
    for sign in ("Traceback", "Unexpected"):
        if sign in log:
            return [f"log: {log[log.index(sign) :][:1500]}"]
    return []
