"""What the players write down, for the checker to hold against the database."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from mcm.core.model.threads import MAIN


@dataclass
class Sent:
    key: str
    line: str
    mark: str = ""
    """How the checker knows the line's event, if it leaves one."""
    kind: str = "talk"
    """Or `fight`, or `handout`."""
    whispered_to: str | None = None
    thread: str = MAIN
    tries: int = 0
    acknowledged: bool = False
    refused: bool = False
    """That is a finding, after which play goes on."""


@dataclass
class Diary:
    """All that one member sent and received, over all their connections."""

    name: str
    room: str
    leader: bool
    threads: tuple[str, ...] = ()
    """Those that they are in."""
    sent: list[Sent] = field(default_factory=list)
    seen: list[tuple[int, str]] = field(default_factory=list)
    frames: list[str] = field(default_factory=list)
    findings: list[str] = field(default_factory=list)
    """What they could tell was wrong as they played."""


def exactly_once(name: str, lines: list[Sent], kept: list[str]) -> Iterator[str]:
    """`kept` has the marks that the log holds of these lines."""
    sent = [each.mark for each in lines]
    acknowledged = [each.mark for each in lines if each.acknowledged]
    lost, repeated = Counter(acknowledged) - Counter(kept), Counter(kept) - Counter(sent)
    yield from (f"lost: {name}'s {mark!r} was acknowledged" for mark in lost)
    yield from (f"repeated: {name}'s {mark!r}" for mark in repeated)
    if not (lost or repeated or kept in (sent, acknowledged)):
        yield f"order: {name}'s lines are not stored in the order sent"
