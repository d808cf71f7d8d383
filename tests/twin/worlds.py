"""Plays one script in two worlds, on real hubs, and compares all that the players receive."""

import json
import random
import re
from collections import Counter
from functools import partial
from types import SimpleNamespace

from mcm import dice as notation
from mcm.core.model.chance import Chance
from mcm.core.model.errors import Refusal
from mcm.core.model.events import handle
from mcm.core.model.room import Changes
from mcm.dice.ranks import Fall, Rule
from mcm.store import files
from mcm.store.rows import decode_event
from tests.support.clients import PASSWORD
from tests.support.services import HOST, Services
from tests.twin.browsing import Browser, with_links_opened
from tests.twin.script import PLAYERS, both

START = 1_800_000_000_000_000
STEP = 10_000_000
ID_OR_HANDLE = re.compile(r"\b18\d{14}\b|#[0-9a-z]{6}\b")


class Leak(AssertionError):
    """The players can tell the worlds apart."""


class Drawing(random.Random):
    def draw(self, sides):
        return self.randint(1, sides)


class Steered:
    """Dice whose faces all lean as far up as `lean` says, from 0 to 1, in a random pattern."""

    def __init__(self, seed):
        self._random = random.Random(seed)
        self._lean = self._random.uniform(-0.3, 1.3)

    def draw(self, sides):
        return max(1, min(sides, round(self._random.gauss(self._lean, 0.3) * sides)))


class TwinChance(Chance):
    """The clock, tokens and dice follow from the step's number, whatever came before it."""

    def __init__(self, seed):
        self._seed = seed
        self.begin(0)

    def begin(self, step, salt="", forced=None):
        self._step, self._salt, self._forced = step, salt, forced or {}
        self._tokens = random.Random(f"{self._seed} {step}")
        self._rolls = Counter()

    def now(self):
        return START + self._step * STEP

    def token(self, size):
        return self._tokens.randbytes(size).hex()

    def dice(self, notation, sealed=None):
        kind = (notation, sealed is not None)
        self._rolls[kind] += 1
        roll = (*kind, self._rolls[kind])
        return self._forced.get(roll) or Drawing(f"{self._seed} {self._step} {self._salt} {roll}")


THROWS = {}
"""How to roll each `Throw` that is not notation, by its text. Files in moves/ add to it."""


def dice_that_give(text, total):
    roll = THROWS.get(text) or (lambda dice: notation.roll(notation.parse(text), dice).total // 1)
    for seed in range(200_000):
        if roll(Steered(seed)) == total:
            return Steered(seed)
    raise Leak(f"no {text} gives {total}")


def dice_for_a_test(event):
    """A rule that rests on a secret is not told, so such a test gets the very same dice."""
    data = event.leaders.data
    if "rule" not in data:
        faces = iter([face for pool in event.veil.thrown for die in pool["dice"] for face in die])
        return SimpleNamespace(draw=lambda sides: next(faces))
    rule = Rule.from_data(data["rule"])
    for seed in range(200_000):
        result = Fall(Steered(seed)).result(rule, 0)
        if (rule.outcome_of(result), rule.shown_in(result)) == (data["outcome"], data["shown"]):
            return Steered(seed)
    raise Leak(f"no unaided dice give {event.leaders.text}")


class World:
    async def open(self, hubs, database, seed, personalities):
        self.chance = TwinChance(seed)
        self.services = await hubs.enter_async_context(Services())
        self._start_node = partial(
            hubs.start,
            database,
            chance=self.chance,
            personalities=personalities,
            notify_hosts=(HOST,),
        )
        self.server = await self._start_node()
        await self.server.hub.store.write(files.offer_signing_key, "the same in both worlds")
        self.stored = []
        self.server.hub.rooms.commits.observers.append(self._note)
        self.clients = {}
        for step, name in enumerate(("gm", *PLAYERS, "carol"), start=1):
            self.chance.begin(step)
            self.clients[name] = await self.server.player(name)
            await self.clients[name]("/create crypt" if name == "gm" else "/join crypt")
        for name in PLAYERS:
            await self.clients[name]("/state follow=on")
        self.clients["spare"] = await self.server.json()
        self._browsers = {name: Browser(self.server, each) for name, each in self.clients.items()}
        browser = self.services.push()
        self._values = {
            "claim": self.server.node.claim_code,
            "webhook": self.services.discord().url,
            "subscription": " ".join([browser.url, *browser.keys.values()]),
        }
        self.chance.begin(5)
        self.watcher = await self.server.text()
        await self.watcher(f"/login bob {PASSWORD}")
        return self

    def _note(self, appends, seconds):
        self.stored += [decode_event(row[3]) for append in appends for row in append.events]

    async def play(self, actor, line):
        client = self.clients[actor]
        self.stored.clear()
        if "{last}" in line:
            await client.attempt("")
            self._values["last"] = max((event.get("id", 0) for event in client.events), default=0)
        for name, value in self._values.items():
            line = line.replace(f"{{{name}}}", str(value))
        reply = await client.attempt(line)
        await self._browsers[actor].follow(line, reply.get("data", {}))
        if actor in PLAYERS and line.startswith("/join"):
            await client.attempt("/state follow=on")
        self._values |= {k: v for k, v in reply.get("data", {}).items() if k in ("code", "token")}
        return reply

    async def listen(self):
        for name in PLAYERS:
            await self.clients[name].attempt("")
        await self.watcher()

    async def return_to_the_table(self):
        """The routes that only a new connection takes."""
        for name in PLAYERS:
            self.clients[f"{name} again"] = await self.server.again(self.clients[name])
            await self.clients[f"{name} again"].attempt("/join crypt since=0")
        late = await self.server.text()
        await late(f"/resume {self.clients['alice'].token}", "/history 200", "/rooms")
        self.clients["alice by text"] = late

    async def ask_after_a_restart(self):
        """What waits in a room that is not in memory is read straight from the store."""
        await self.server.stop()
        self.server = await self._start_node()
        for name in PLAYERS:
            client = self.clients[f"{name} later"] = await self.server.again(self.clients[name])
            for line in ("/recap", "/rooms"):
                await client(line)
        assert not self.server.hub.rooms.by_id

    def received(self):
        """Each player's frames, with ids and handles replaced by their rank."""
        inboxes = {name: c.frames for name, c in self.clients.items() if name.startswith(PLAYERS)}
        inboxes["bob by text"] = self.watcher.frames
        inboxes = {name: [with_links_opened(f) for f in frames] for name, frames in inboxes.items()}
        everything = " ".join(frame for frames in inboxes.values() for frame in frames)
        ids = sorted({int(each) for each in ID_OR_HANDLE.findall(everything) if each[0] != "#"})
        ranks = {name: f"<{rank}>" for rank, id in enumerate(ids) for name in (str(id), handle(id))}
        return {
            name: [ID_OR_HANDLE.sub(lambda found: ranks.get(found[0], found[0]), f) for f in frames]
            for name, frames in inboxes.items()
        }


def matching_dice(events):
    """For each veiled roll, dice that give the same outcome with nothing hidden."""
    forced, rolls = {}, Counter()
    for event in events:
        if event.veil and (event.everyone or event.theirs):
            kind = (event.veil.dice, event.seal is not None)
            rolls[kind] += 1
            is_test = event.veil.thrown is not None
            forced[(*kind, rolls[kind])] = (
                dice_for_a_test(event)
                if is_test
                else dice_that_give(event.veil.dice, event.veil.like)
            )
    return forced


def is_tell(event):
    return bool(event.leaders and (event.leaders.secret or {}).get("tell"))


async def play_twins(hubs, folder, seed, script, *, clamp, personalities=()):
    """Raise Leak if the players' bytes differ. Return the commands that succeeded, and more."""
    first = await World().open(hubs, str(folder / f"first-{seed}"), seed, personalities)
    second = await World().open(hubs, str(folder / f"second-{seed}"), seed, personalities)
    succeeded = Counter()
    steps = [both("gm", f"*set veil.clamp {'on' if clamp else 'off'}"), *script]
    for number, step in enumerate(steps, start=10):
        first.chance.begin(number)
        reply = await first.play(step.actor, step.line)
        if any(is_tell(e) and (e.everyone or e.theirs) for e in first.stored):
            # No dice match a tell, so the game ends here. Only a game's own dice may cause one.
            assert not clamp, step
            assert not (step.line.startswith(("/rv", "/roll")) or " dice=" in step.line), step
            return succeeded
        succeeded["shifted rolls"] += sum(bool(e.veil and e.veil.unaided) for e in first.stored)
        if step.other_dice:
            second.chance.begin(number, salt="other")
        elif step.same_dice:
            second.chance.begin(number)
        else:
            second.chance.begin(number, forced=matching_dice(first.stored))
        if step.twin is not None:
            await second.play(step.actor, step.twin)
        if reply["type"] == "ok":
            succeeded[await _command_name(first.server.hub, step.line)] += 1
        await first.listen()
        await second.listen()
        _compare(first, second, step, cheaply=True)
    for world in (first, second):
        world.chance.begin(len(steps) + 10)
        await world.return_to_the_table()
    _compare(first, second, "returning to the table")
    for world in (first, second):
        await world.ask_after_a_restart()
    _compare(first, second, "asking after a restart")
    await first.server.stop()
    await second.server.stop()
    return succeeded


async def _command_name(hub, line):
    """With its games, as the crypt has it."""
    rules = hub.world.rules
    book = rules.book_of(Changes((await hub.rooms.get("crypt")).room))
    try:
        command, _ = rules.read(line, book)
    except Refusal:
        return None
    return command and command.label


def _compare(first, second, step, *, cheaply=False):
    if cheaply and _blurred_tails(first) == _blurred_tails(second):
        return
    ours, theirs = first.received(), second.received()
    for name, frames in ours.items():
        for one, other in zip([*frames, None], [*theirs[name], None], strict=False):
            if one != other:
                raise Leak(
                    f"After {step}, {name} got\n{_short(one)}\nbut in the twin\n{_short(other)}"
                )


def _blurred_tails(world):
    """The newest frames without their ids: enough to name the step where a leak starts."""
    inboxes = [world.watcher.frames, *(world.clients[name].frames for name in PLAYERS)]
    return [
        (len(frames), [ID_OR_HANDLE.sub("", with_links_opened(frame)) for frame in frames[-4:]])
        for frames in inboxes
    ]


def _short(frame):
    return json.dumps(frame, ensure_ascii=False)[:3000]
