"""One creature's deed: who may see it, how its amounts are rolled, and what it may change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from mcm.dice import parse
from mcm.personalities.actions.amounts import Amount, is_known_type
from mcm.personalities.creatures import Action, damage_in_words
from mcm.personalities.fights import Fighter, all_called, creature_of, is_dead, using
from mcm.personalities.fights.data import UnappliedData
from mcm.personalities.fights.effects import is_leaders
from mcm.personalities.fights.life import is_down
from mcm.plugin import Facts, Line, Refusal, Sight, Turn, draw_veiled, roll_veiled

Parts = tuple[tuple[int, str], ...]
"""What was rolled for each type of damage."""


@dataclass
class Held:
    """A change that would show a roll that players may not see, and the line that makes it."""

    what: str
    opening: str
    """What stands before the names."""
    rest: str
    does: str
    fighters: list[Fighter] = field(default_factory=list, compare=False)

    def __str__(self) -> str:
        names = ", ".join(each.typed for each in self.fighters)
        line = f"{self.opening}{names} {self.rest}".strip()
        return f"{self.what} would show that roll, so they stand. {line} {self.does}."


@dataclass
class Deed:
    turn: Turn
    user: Fighter
    unseen: bool = False
    """A hidden creature makes it or is all that it is aimed at, so players get no sign of it."""
    held: list[Held] = field(default_factory=list)

    @property
    def is_guarded(self) -> bool:
        """The user's numbers are the leaders'."""
        return is_leaders(self.user) or not self.user.name

    @property
    def is_open(self) -> bool:
        return not self.unseen and self.turn.sight in (None, Sight.ROOM)

    def in_sight(self, targets: Sequence[Fighter]) -> list[Fighter]:
        """Those whom its lines may name."""
        return [each for each in targets if self.unseen or not each.hidden]

    def may_change(self, fighter: Fighter) -> bool:
        return self.is_open or fighter.hidden

    def hold(self, fighter: Fighter, change: Held) -> None:
        """Those who fare alike share a line, if it is a leader's command: those take lists."""
        alike = (each for each in self.held if each == change and each.opening[0] == "*")
        shared = next((each for each in alike if fighter not in each.fighters), change)
        shared.fighters.append(fighter)
        self.held += [change] * (shared is change)

    def close(self) -> None:
        if self.held:
            data = UnappliedData(kind="unapplied", name=self.held[0].fighters[0].name)
            self.turn.tell_leaders("\n".join(map(str, self.held)), data)

    def roll(
        self,
        amount: Amount,
        words: Callable[[str], str],
        *,
        kind: str,
        targets: Sequence[Fighter],
        action: Action | None = None,
        tags: tuple[str, ...],
        written: str = "",
        facts: Facts | None = None,
    ) -> Parts:
        """One veiled roll for all types. `words` makes its line from, say, `9 fire damage`.

        What is hidden goes to the first type alone, so that no defence can lay it bare.
        """
        first, *others = (parse(each.dice) for each in amount)
        sight = Sight.TRACELESS if self.unseen else Sight.ROOM
        draw = draw_veiled(self.turn, first, others, sight)
        # A label of the leader's own, such as `curse`, is no word for the room.
        types = [part.type * (bool(action) or is_known_type(part.type)) for part in amount]
        seen = [each.name for each in targets]
        data = {"kind": kind, "target": seen[0] if seen else "", **(facts or {})}
        data |= {"targets": seen} if len(seen) > 1 else {}
        data |= {"action": action.name} if action else {}
        data |= (
            {"who": self.user.name}
            if self.user.name and self.user.id != self.turn.player_id
            else {}
        )
        data |= {} if self.is_guarded else {"expression": written or in_notation(amount)}

        def totals(total: int) -> list[int]:
            return [max(0, each) for each in (total, *draw.beside)]

        def announce(total: int) -> Line:
            parts = list(zip(totals(total), types, strict=True))
            more: dict[str, Any] = {"total": sum(totals(total))}
            if kind == "damage" and (others or types[0]):
                more["parts"] = [{"type": of, "total": each} for each, of in parts]
            return Line(
                words(in_words(parts) if kind == "damage" else str(more["total"])), data | more
            )

        with using(self.turn, action):
            outcome = roll_veiled(
                self.turn,
                draw,
                tags=tags,
                announce=announce,
                roller=self.user.id,
                showable=not self.unseen,
                note="; ".join(f"{d.text} = {n}" for d, n in zip(others, draw.beside, strict=True)),
            )
        return tuple(zip(totals(outcome.value), (each.type for each in amount), strict=True))

    def rolls(self, amount: Amount, notes: Sequence[str] = (), written: str = "") -> str:
        """Such as `rolls 2d8+4 (critical)`, or "" if there are no dice to show."""
        if self.is_guarded or not any(parse(each.dice).dice_count for each in amount):
            return ""
        return f"rolls {written or in_notation(amount)}{bracketed(notes)}"


def is_out(turn: Turn, fighter: Fighter) -> bool:
    """Dead, or a monster that is down."""
    creature = creature_of(turn, fighter)
    return is_down(creature) if fighter.monster else is_dead(creature)


def in_notation(amount: Amount) -> str:
    return amount[0].dice if len(amount) == 1 else damage_in_words(amount)


def in_words(parts: Sequence[tuple[int, str]]) -> str:
    """`9 slashing damage`, or `16 damage (9 slashing, 7 fire)`."""
    each = [f"{amount} {kind}".rstrip() for amount, kind in parts]
    if len(each) == 1:
        return f"{each[0]} damage"
    return f"{sum(amount for amount, _ in parts)} damage{bracketed(each)}"


def leading_up(opening: str, rolls: str, *, has_verb: bool) -> str:
    """`alice`, `alice rolls 1d8 and` or `alice casts cure, rolls 1d8 and`."""
    said = f"{opening}{',' * has_verb} {rolls}" if rolls else opening
    return f"{said} and" if rolls or has_verb else said


def bracketed(notes: Sequence[str]) -> str:
    return f" ({words})" if (words := ", ".join(filter(None, notes))) else ""


def check_someone_lives(turn: Turn, targets: Sequence[Fighter]) -> None:
    """Healing that could help nobody would still be rolled and paid for."""
    if targets and all(is_dead(creature_of(turn, each)) for each in targets):
        raise Refusal(
            f"Healing does nothing for the dead: {all_called(turn, list(targets))}. "
            f"A leader brings someone back with /hp {targets[0].typed} =1."
        )
