"""Keeps each panel as it was built, until something that it read has changed."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import msgspec

from mcm.core.engine.hooks import Panel
from mcm.core.engine.panels import PerMember, build, for_member, look_from, scene_for
from mcm.core.engine.remembering import THREADS_SLOT
from mcm.core.engine.turn import Turn, World
from mcm.core.model.events import Data, Facts, Viewer
from mcm.core.model.members import MEMBERS, Account, Member
from mcm.core.model.memory import Memo, Read
from mcm.core.model.room import Changes, Room
from mcm.core.model.threads import MAIN, Thread, threads_in
from mcm.hub import wire

EVERYONE = ""
_LONG_LIST = 4

Shelf = tuple[str, bool, str]
"""A thread's name, whether these are the leaders' forms, and whose they are: an account's id or
EVERYONE. A panel that meets a value which a private thread has masked is built for each member."""


class View(NamedTuple):
    as_leader: bool
    panels: Data


class _Watched(Turn):
    """Notices whether a panel asks who is looking. One that doesn't serves all of that role."""

    __slots__ = ("_account", "asked_who")

    @property
    def account(self) -> Account:
        self.asked_who = True
        return self._account

    @account.setter
    def account(self, account: Account) -> None:
        self._account, self.asked_who = account, False


def as_sent(data: Facts) -> Data:
    """With tuples as lists and so on, so that values compare as the client has them."""
    later = {name: each for name, each in data.items() if isinstance(each, PerMember)}
    return {**_plain({**data, **dict.fromkeys(later)}), **later}


def _plain(value: object) -> Any:
    return msgspec.json.decode(wire.encode(value))


class _Built(Memo):
    __slots__ = ("_rows", "panel", "whose")

    def __init__(self, panel: Panel, whose: str) -> None:
        super().__init__()
        self.panel, self.whose = panel, whose
        self._rows: dict[int, tuple[object, object]] = {}
        """By its id, each row of its long lists: as it was built, and as it is sent."""

    def as_sent(self, data: Facts) -> Data:
        """A remembered row stays the same object, which takes no encoding and no comparing."""
        lists = {k: v for k, v in data.items() if isinstance(v, list) and len(v) >= _LONG_LIST}
        sent, known, self._rows = as_sent({**data, **dict.fromkeys(lists)}), self._rows, {}
        for name, rows in lists.items():
            new = [row for row in rows if id(row) not in known]
            known.update(zip(map(id, new), zip(new, _plain(new), strict=True), strict=True))
            pairs = list(map(known.__getitem__, map(id, rows)))
            self._rows.update(zip(map(id, rows), pairs, strict=True))
            sent[name] = [plain for _, plain in pairs]
        return sent


class _Look(Memo):
    """One member's view as it was last taken. It reads their panels, to hear which are due."""

    __slots__ = ("_built_from", "_shown", "_view", "due", "member")

    def __init__(self, member: Member, panels: list[Panel]) -> None:
        super().__init__()
        self.member = member
        self.due = {panel.name: panel for panel in panels}
        self._built_from: dict[str, object] = {}
        self._shown: dict[str, Facts | None] = dict.fromkeys(self.due)
        self._view: View | None = None

    def doubt(self, source: Memo) -> None:
        assert isinstance(source, _Built)
        self.due[source.panel.name] = source.panel

    def take(self, built: _Built) -> None:
        name, data = built.panel.name, built.value
        built.readers.add(self)
        if not built.is_unsure:
            del self.due[name]
        if data is not self._built_from.get(name):
            self._shown[name] = data and for_member(data, self.member)
            self._built_from[name], self._view = data, None

    def view(self, as_leader: bool) -> View:
        if self._view is None:
            self._view = View(as_leader, {k: v for k, v in self._shown.items() if v is not None})
        return self._view


class PanelCache:
    def __init__(self, world: World, room: Room, panels: Iterable[Panel]) -> None:
        self._world = world
        self._room = room
        self._panels = list(panels)
        self._built: defaultdict[Shelf, dict[str, _Built]] = defaultdict(dict)
        self._looks: dict[Shelf, _Look] = {}
        self._watch = Memo()
        """Reads every panel, so its doubts are those that may have changed."""
        room.memory.forget()  # Or it would hold on to the panels of earlier caches.

    def for_a_copy(self) -> "PanelCache":
        """An empty one, on the room as it is at this moment."""
        return PanelCache(self._world, self._room.copy(), self._panels)

    def view(self, account_id: str, *, as_player: bool, thread: str = MAIN) -> View | None:
        """None for one who is no member."""
        member = MEMBERS.get(Changes(self._room), account_id)
        if member is None or member.gone:
            return None
        as_leader, threads = member.leader and not as_player, threads_in(self._room)
        scene = scene_for(member.among(threads), thread) if threads else None
        thread = scene.name if scene else MAIN
        common, own = (thread, as_leader, EVERYONE), (thread, as_leader, member.id)
        look = self._looks.get(own)
        if look is None or look.member != member:
            look = self._looks[own] = _Look(member, self._panels)
        for panel in list(look.due.values()):
            for shelf in (common, own):
                built = self._built[shelf].get(panel.name)
                if built and (not built.is_unsure or built.holds(self._room)):
                    break
            else:
                built = self._build(panel, scene, member, as_leader)
            look.take(built)
        return look.view(as_leader)

    def touched(self) -> set[str]:
        """Whose panels may have changed since it was last asked."""
        if not (doubts := self._watch.doubts):
            return set()
        self._watch.doubts = set()
        return {each.whose for each in doubts if isinstance(each, _Built)}

    def _build(self, panel: Panel, scene: Thread | None, member: Member, as_leader: bool) -> _Built:
        room = self._room
        turn = _Watched(self._world, room, Account(member.id, member.name))
        as_player = member.leader and not as_leader
        look_from(turn, scene, as_player=as_player)
        reads: set[Read] = {THREADS_SLOT}
        room.reads = reads
        try:
            data = build(panel, turn, Viewer(member.id, as_leader))
        finally:
            room.reads = None
            turn.undo()
        # A leader's look as a player passes over masks, behind which some players may see.
        whose = member.id if turn.asked_who or (as_player and threads_in(room)) else EVERYONE
        shelf = self._built[scene.name if scene else MAIN, as_leader, whose]
        built = shelf.get(panel.name) or shelf.setdefault(panel.name, _Built(panel, whose))
        room.memory.keep(built, None if data is None else built.as_sent(data), reads)
        built.readers.add(self._watch)
        if built.is_unsure:  # It changed state that it had read, and that was taken back.
            self._watch.doubt(built)
        return built
