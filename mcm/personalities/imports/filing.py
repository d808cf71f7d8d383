"""Brings a character file into a room: all of it, or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from mcm.personalities.characters.data import ImportedData
from mcm.personalities.characters.drafts import DRAFTS
from mcm.personalities.characters.entering import introduce
from mcm.personalities.characters.handing import put_in_hand
from mcm.personalities.characters.roster import playing
from mcm.personalities.characters.stats import find_game
from mcm.personalities.characters.wording import announce
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.changes import changes_in_words, changes_of, summary_of
from mcm.personalities.imports.data import ImportedRow, ImportReply
from mcm.personalities.imports.planning import Step, plan
from mcm.personalities.imports.state import Reading
from mcm.personalities.phrases import some_of
from mcm.personalities.plurals import counted
from mcm.plugin import Game, Refusal, Turn

_MOST_SHOWN = 20
_MOST_CHANGES = 80
_MOST_REMARKS = 20


@dataclass(frozen=True)
class Proposal:
    """What a file would do to the room as it is in this turn."""

    steps: list[Step]
    remarks: list[str]
    own: bool
    has_doubts: bool
    meets_play: bool
    games: dict[str, Game | None]
    """Those of its characters, by id."""

    @property
    def changes(self) -> list[Step]:
        return [each for each in self.steps if each.is_a_change]

    @property
    def is_worth_asking(self) -> bool:
        return self.has_doubts or any(each.was for each in self.changes)

    @property
    def is_routine(self) -> bool:
        """A roster that reads plainly and meets nothing from play, as a script would send."""
        has_sheets = any(each.entry.source for each in self.steps)
        return not (self.has_doubts or self.meets_play or has_sheets)

    def as_data(self) -> ImportReply:
        changes = self.changes
        rows = [
            ImportedRow(
                name=now.name,
                new=was is None,
                changes=changes_of(was, now, self.games[now.game])[:_MOST_CHANGES] if was else [],
            )
            for _, was, now in sorted(changes, key=lambda each: each.was is None)[:_MOST_SHOWN]
        ]
        added = sum(each.was is None for each in changes)
        remarks = self.remarks[:_MOST_REMARKS]
        if more := len(self.remarks) - len(remarks):
            remarks.append(f"…and {more} more remarks.")
        return ImportReply(
            added=added, updated=len(changes) - added, characters=rows, remarks=remarks
        )

    def details(self) -> list[str]:
        data = self.as_data()
        rows = [row for row in data["characters"] if not row["new"]]
        between = "\n  " if len(rows) == 1 else "; "
        lines = [
            f"{row['name']}:{between.lstrip(';')}{changes_in_words(row['changes'], between)}"
            for row in rows
        ]
        if more := data["updated"] - len(rows):
            lines.append(f"…and {more} more.")
        lines += [summary_of(now) for entry, was, now in self.steps if entry.source and not was]
        return [*lines, *data["remarks"]]

    def question(self) -> list[str]:
        data = self.as_data()
        new = [now.name for _, was, now in self.steps if was is None]
        would = [f"change {counted(data['updated'], 'character')}"] * bool(data["updated"])
        would += [f"add {some_of(new)}"] * bool(new)
        return [
            f"Nothing is imported yet. The file would {' and '.join(would) or 'change nothing'}.",
            *self.details(),
        ]


@contextmanager
def all_or_nothing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        text = refusal.text + " Nothing was imported." * (refusal.code != "held_back")
        raise Refusal(text, refusal.code, argument=refusal.argument) from None


def propose(turn: Turn, reading: Reading) -> Proposal:
    """`reading` stays as it is, so that it can wait and be proposed again."""
    copy = replace(reading, remarks=list(reading.remarks))
    steps = plan(turn, copy)
    games = {name: find_game(turn, name) for name in {step.now.game for step in steps}}
    return Proposal(steps, copy.remarks, copy.own, copy.has_doubts, copy.meets_play, games)


def carry_out(turn: Turn, proposal: Proposal) -> str:
    """Gives a summary."""
    for step in proposal.steps:
        with blaming(step.entry.where):
            (_file_own if proposal.own else _file)(turn, step)
    if not proposal.own:
        _tell(turn, proposal.changes)
    data = proposal.as_data()
    summary = f"Imported {counted(len(proposal.steps), 'character')} into the room {turn.room_name}"
    return f"{summary} ({data['added']} new, {data['updated']} updated)."


def _file(turn: Turn, step: Step) -> None:
    _, was, now = step
    plays = bool(now.owner) and not now.henchman and playing(turn, now.owner) is None
    if now != was or plays:
        put_in_hand(turn, now, was, plays=plays)


def _file_own(turn: Turn, step: Step) -> None:
    entry, was, now = step
    source = f"from {entry.source or 'a file'}"
    if was is None:
        introduce(turn, now, source, plays=not now.henchman)
        if not now.henchman:
            DRAFTS.remove(turn, turn.player_id)
        return
    _file(turn, step)
    game = find_game(turn, now.game)

    def news(_: object, to_keeper: bool) -> str:
        changes = changes_in_words(changes_of(was, now, game, to_keeper=to_keeper))
        return changes and f"updates {now.name} {source}: {changes}."

    if changes_of(was, now, game):
        announce(turn, now, news)


def _tell(turn: Turn, changed: list[Step]) -> None:
    """To players, one that comes out of hiding is new."""
    for secret, tell, opening, advice in (
        (
            False,
            turn.tell_room,
            "characters",
            " /char list shows them, and /char play NAME takes one.",
        ),
        (True, turn.tell_leaders, "hidden characters", " *characters show NAME brings one in."),
    ):
        these = [(was, now) for _, was, now in changed if now.secret == secret]
        added = [now.name for was, now in these if was is None or was.secret != secret]
        updated = [now.name for was, now in these if was and was.secret == secret]
        done = (("added", added), ("updated", updated))
        if news := [f"{verb} {some_of(names)}" for verb, names in done if names]:
            tell(
                f"{turn.player.name} imported {opening}: {'; '.join(news)}.{advice}",
                ImportedData(kind="characters", added=len(added), updated=len(updated)),
            )
