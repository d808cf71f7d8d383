"""What a command is handed: the room, the player, and ways to speak to a named audience."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec.structs import replace

from mcm.core.engine.attendance import Attendance
from mcm.core.engine.lens import Lens
from mcm.core.model.chance import Chance
from mcm.core.model.errors import Refusal, suggest
from mcm.core.model.events import (
    Event,
    Facts,
    Form,
    Line,
    Reply,
    SealMark,
    Veil,
    answer,
    secret_answer,
)
from mcm.core.model.ids import next_room_id, next_secret_id, next_walled_id
from mcm.core.model.library import Library
from mcm.core.model.limits import Limit, Limits
from mcm.core.model.members import Account, Member
from mcm.core.model.room import Room
from mcm.core.model.text import quoted

if TYPE_CHECKING:
    from mcm.core.engine.personality import Hook
    from mcm.core.engine.rulebook import Rulebook

T = TypeVar("T")

DONE = Reply()
_EVENT_WORK = 25


class Sight(Enum):
    """Who sees a roll. Leaders always see all of it."""

    ROOM = "room"
    GM = "gm"
    """The roller sees it; the others see that it was made."""
    BLIND = "blind"
    """Players, the roller too, see only that it was made."""
    QUIET = "quiet"
    """The roller sees it; the others see nothing."""
    TRACELESS = "traceless"
    """No player sees anything."""


@dataclass(frozen=True, slots=True)
class World:
    """What all of a server's rooms share."""

    rules: Rulebook
    limits: Limits
    chance: Chance
    library: Library = field(default_factory=Library)


class Turn(Attendance):
    """One command's go at a room. Its events and changes are stored together or not at all."""

    __slots__ = (
        "_lens",
        "barred",
        "deed",
        "events",
        "in_text",
        "insisted",
        "notes",
        "outcomes",
        "post",
        "repeated",
        "response",
        "rewrites",
        "sight",
        "undone",
        "world",
    )

    def __init__(self, world: World, room: Room, account: Account) -> None:
        super().__init__(room)
        self.world = world
        self.account = account
        self.thread = None
        self.barred: tuple[str, ...] = ()
        """Players in that thread who are not to get them: see `keep_to_readers_of`."""
        self.events: list[Event] = []
        self.post: Event | None = None
        """For a line of chat, the event that says it, which holds only checked text."""
        self.rewrites: tuple[Event, ...] = ()
        self.undone: tuple[int, ...] = ()
        """The ids of stored events that are to be marked as undone."""
        self.deed: bool | None = None
        """As the first of its commands to say so was declared."""
        self.response = DONE
        self.in_text = False
        """The line came over a connection in plain text, which is for people, not programs."""
        self.insisted = False
        """This very line was held back just before."""
        self.repeated = False
        """The sender's last line that went through was this very one."""
        self.sight: Sight | None = None
        """When set, every roll of this turn has this sight, whatever its command asks for."""
        self.outcomes: list[float] = []
        """What this turn's rolls came to, in order."""
        self.notes: dict[object, Any] = {}
        """What a service keeps for as long as the line lasts, under a key of its own."""

    @property
    def lens(self) -> Lens:
        """Made on first use, which a room without threads never comes to."""
        try:
            return self._lens
        except AttributeError:
            self._lens: Lens = Lens(self)
            return self._lens

    def member_named(self, name: str) -> Member:
        """The member with this name or who plays this character, or else a refusal."""
        rules, bare = self.world.rules, name.removeprefix("@")
        if member := self.roster.named(bare) or self.member(rules.player_of(self, bare) or ""):
            return member
        near = suggest(name, self.roster.names_near(bare)) or " /who lists them."
        if hint := rules.name_hint(self, bare):
            near = f" {hint}"
        raise Refusal(f"No member of this room is named {quoted(name)}.{near}", "not_found")

    def provided(self, hook: Hook[T]) -> list[T]:
        """All that the installed personalities gave to the hook."""
        return self.world.rules.by_hook[hook]

    @property
    def now(self) -> int:
        """In milliseconds, as an event's `time` is."""
        return self.world.chance.now() // 1000

    def token(self, size: int) -> str:
        """`size` unguessable bytes in hex, for an id that counts nothing."""
        return self.world.chance.token(size)

    def limit(self, limit: Limit) -> int:
        """For what is trimmed to its limit rather than refused."""
        return self.world.limits[limit]

    def check_limit(self, limit: Limit, amount: int, fix: str = "Remove one first.") -> None:
        self.world.limits.check(limit, amount, fix)

    def foresee(self, work: int) -> None:
        """Say, before any die, about how many microseconds the rest of the turn may take.

        A long turn starts again on a thread. If that followed from its dice, they would be biased.
        """
        self.room.spend(work)
        self.room.spend(-work)

    def hold_back(self, why: str) -> None:
        """Refuse what may be a slip, unless the sender has just been told so and sent it again."""
        if not self.insisted:
            raise Refusal(f"Held back: {why} To go ahead, send the same line again.", "held_back")

    def tell_room(self, text: str, data: Facts | None = None, *, type: str = "info") -> None:
        self.emit(everyone=Line(text, data).form(type))

    def tell_leaders(self, text: str, data: Facts | None = None) -> None:
        self.emit(leaders=Line(text, data).form("secret"))

    def tell_with_leaders(
        self, members: Iterable[Member], text: str, data: Facts | None = None, *, type: str = "info"
    ) -> None:
        """Tell these members and the room's leaders, and nobody else."""
        form = Line(text, data).form(type)
        self.emit(parties=tuple(member.id for member in members), theirs=form, leaders=form)

    def tell_members(
        self,
        members: Iterable[Member],
        line: Line,
        *,
        leaders: Line | None = None,
        others: Line | None = None,
        type: str = "info",
    ) -> None:
        """Tell these members. Leaders and the other players get their own line, or no sign."""
        self.emit(
            parties=tuple(member.id for member in members),
            theirs=line.form(type),
            leaders=leaders.form(type) if leaders else None,
            everyone=others.form(type) if others else None,
        )

    def rolls(self) -> list[Facts]:
        """The data of this turn's rolls so far, as players get it or would if it were shown."""
        forms = (event.held or event.everyone for event in self.events)
        return [form.data or {} for form in forms if form and form.type == "roll"]

    def reply(self, text: str, data: Facts | None = None) -> None:
        """Answer the sender alone. A reply is not kept in the room's history."""
        self.response = answer(text, data)

    def reply_secret(self, text: str, data: Facts | None = None) -> None:
        """Answer a leader with something that players may not know."""
        if not self.player.leader:
            raise Refusal("Only the room's leader can see that.", "not_leader")
        self.response = secret_answer(text, data)

    def emit(
        self,
        *,
        everyone: Form | None = None,
        leaders: Form | None = None,
        parties: tuple[str, ...] = (),
        theirs: Form | None = None,
        seal: SealMark | None = None,
        veil: Veil | None = None,
        held: Form | None = None,
    ) -> Event:
        """Add an event, with a form built apart for each audience."""
        room, account = self.room, self.account
        room.spend(_EVENT_WORK)
        chance, thread = self.world.chance, self.thread
        last, now = room.last_id, chance.clock.steady()
        is_walled = thread is not None and thread.private
        if everyone and not is_walled:
            room.last_id = next_room_id(last, now)
        elif is_walled and (everyone or theirs):
            room.last_id = next_walled_id(last, now)
        else:
            room.last_id = next_secret_id(last, now, for_parties=bool(theirs))
        event = Event(
            room.last_id,
            chance.now() // 1000,
            account.name or None,
            account.id or None,
            everyone,
            leaders,
            parties,
            theirs,
            seal,
            veil,
            held,
        )
        if thread is not None:
            event = replace(event, thread=thread.name, walled=thread.private, barred=self.barred)
        self.events.append(event)
        return event

    def undo(self) -> None:
        super().undo()
        self.events.clear()
        self.notes.clear()
        self.rewrites, self.undone, self.deed = (), (), None
