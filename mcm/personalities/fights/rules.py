"""The hook through which a game says how its initiative, attacks and tests are rolled."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from msgspec import Struct

from mcm.personalities.creatures import Creature
from mcm.personalities.fights.aided import Aided
from mcm.personalities.fights.state import fights
from mcm.plugin import GAME, TAGS, Facts, Hook, Outcome, Tag, Throw, Turn, remembered

if TYPE_CHECKING:
    from mcm.personalities.fights.attacks import Attack
    from mcm.personalities.fights.fighters import Fighter
    from mcm.personalities.fights.terms import Terms

DEFAULT_GAME = "dnd"
_BUILT_IN_DEFAULT = f"mcm:{DEFAULT_GAME}"
"""Its id while a plug-in has the plain one."""


class Initiative(Struct, frozen=True):
    dice: str
    """`0` if the game rolls none."""
    plus: int
    words: Callable[[int], str]
    """Given the result, what follows the roller's name."""


class Save(Struct, frozen=True):
    """One creature's saving throw: `plus` and the dice must reach `needs`."""

    dice: str | Throw
    plus: int
    needs: int | None
    numbers: str
    """The creature's own, for the line. They must not rest on the DC."""
    data: Facts
    tags: tuple[str, ...]
    subtract: bool = False
    fails_on: int | None = None


class Forced(Struct, frozen=True):
    """A save that is called for, in a game that rolls and tells it by itself."""

    stat: str
    dc: int | None
    why: str
    secret_dc: bool
    bonus: int
    helps: Aided
    unseen: bool
    """Only leaders may learn of it."""


@dataclass(frozen=True)
class Saves:
    """How a game rolls the saves that an action, a trap or another rule calls for."""

    named: Callable[[str], str]
    """The id of the save that words mean, or else a refusal."""
    title: Callable[[str], str]
    """Such as `DEX save`."""
    of: Callable[[Turn, Fighter, str, int | None, str], Save] | None = None
    """Given the id, the DC and the edge. It never refuses, since that could tell of a monster."""
    needs_dc: Callable[[str], bool] = lambda stat: True
    usual: tuple[str, ...] = ()
    """The ids that a form offers."""
    roll: Callable[[Turn, Fighter, Forced], tuple[bool, int | None]] | None = None
    """In place of `of`. It gives whether the save was made, and any percentage of damage taken."""


@dataclass(frozen=True)
class Rules:
    game: str
    initiative: Callable[[Turn, Fighter, Terms], Initiative]
    """A typed modifier is the terms' number. A monster's own is given in the same way."""
    attack: Callable[[Attack], None]
    """Rolls /rh and *rh."""
    tests: Mapping[str, Callable[[Turn, Fighter, Terms], None]] = field(default_factory=dict)
    """How `/save`, `/ability` and `/skill` are rolled, by those names."""
    low_first: bool = False
    ties_together: bool = False
    anew_each_round: bool = False
    shows_initiative: bool = True
    tags: tuple[Tag, ...] = ()
    """The game's own, and those of the common tags that it has more to say about."""
    actions: Mapping[str, str] = field(default_factory=dict)
    """The usual rolls, for buttons: each label's line."""
    negative_hit_points: bool = True
    """Whether a character's go on below 0. A monster's never do."""
    saves: Saves | None = None
    spell_dc_base: int = 0
    """What a caster's proficiency and modifier are added to, in a game that works a DC out."""
    has_advantage: bool = False
    bonus_replaces: bool = False
    """A signed number stands in for the sheet's, and `Terms.extra` is what adds."""
    thac0: Callable[[Turn, Creature], int | None] = lambda turn, monster: None
    """What a monster attacks with, in a game that can work it out from other numbers."""
    lower_armour_is_better: Callable[[Turn], bool] = lambda turn: False
    criticals: bool = False
    """A natural 20 doubles the dice of damage."""
    round_seconds: int = 10
    """The game time that a round takes."""
    turn_minutes: int = 0
    """How long `for 3 turns` makes each, in a game where a turn is not a fighter's."""
    rolls_to_hit: bool = True
    doubles_the_total: bool = False
    """A critical hit doubles all of the damage, and not its dice alone."""
    critical_adds: str = ""
    """Dice that a critical hit adds to the damage, which is then not doubled."""
    harm: Callable[[Turn, Fighter, int], int] | None = None
    """Does what this much damage does in the game, and gives the hit points that it costs."""
    monsters_need_hit_points: bool = True
    deal: Callable[[Turn, Fighter, Terms], Outcome] | None = None
    """Gives a place by a card, and `initiative` is then not asked."""
    card_in_words: Callable[[int], str] | None = None
    test_for: Callable[[str], str | None] | None = None
    """In a game with /test, the line that a leader's plain words ask for."""


RULES: Hook[Rules] = Hook("fight rules", by_game=True)
RULES_OF_A_ROOM: Hook[Callable[[Turn], Rules | None]] = Hook("fight rules of a room")
"""For a game that is not known until a room plays it."""
ROUNDS_PASS: Hook[Callable[[Turn, int | None], None]] = Hook("rounds pass", only_tells=True)
"""Called with 1 as a round ends, and with None as a fight ends and time runs on."""


@remembered
def rules_of(turn: Turn) -> Rules:
    """The room's game's. A game that brings none fights as D&D does."""
    for hook in turn.provided(RULES_OF_A_ROOM):
        if own := hook(turn):
            return own
    known = turn.provided(RULES)
    for game in (GAME.get(turn) or _BUILT_IN_DEFAULT, _BUILT_IN_DEFAULT, DEFAULT_GAME):
        for rules in known:
            if rules.game == game:
                return rules
    raise LookupError(f"no personality provides the rules of {DEFAULT_GAME}")


@fights.provides(TAGS)
def tags_of_the_game(turn: Turn) -> Iterator[Tag]:
    rules = rules_of(turn)
    yield from rules.tags
    yield Tag("init", lower_is_better=rules.low_first)
    yield Tag("thac0", lower_is_better=True, also=("attack",), rolled_against=True)
    yield Tag("attack", also=("thac0",))
    yield from map(Tag, ("damage", "heal", "save", "check"))
