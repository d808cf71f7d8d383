"""What a reader makes of a sheet that is kept in another tool."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from mcm.personalities.counters.reading import HIT_DICE
from mcm.personalities.creatures import (
    CONDITIONS,
    DAMAGE_TYPES,
    Action,
    Counter,
    Damage,
    Stack,
    counter_key,
)
from mcm.personalities.creatures.defences import PHYSICAL
from mcm.personalities.fifth.abilities import ABILITIES, modifier_of
from mcm.personalities.homesheets.formulas import plus
from mcm.personalities.homesheets.nodes import LARGEST, Node
from mcm.plugin import Refusal

MOST_LISTED = 2000
"""Of a sheet's items, features, spells and the like, each."""
MOST_CLASSES = 20
COINS = {"pp": "pp", "gp": "gold", "ep": "ep", "sp": "sp", "cp": "cp"}

Rest = Literal["", "short", "long"]

_LONGEST_NAME = 40
_MOST_NAMESAKES = 9
_NOT_IN_AN_ACTION = re.compile(r"[^\w '’()/.&+-]")
_NOT_IN_A_COUNTER = re.compile(r"[^\w '’-]")


@dataclass(frozen=True)
class Spell:
    """`action` has its name and level, and as many numbers as the file gives."""

    action: Action
    prepared: bool = True
    dc: int | None = None
    attack: int | None = None
    """These two count where they differ from the sheet's."""
    uses: str | None = None
    """The counter that pays for it, "" if it is free, or None for a slot."""
    cost: int = 1
    cast_at: int | None = None
    bonus: int = 0
    """Added to its damage."""


@dataclass
class HomeSheet:
    source: str
    name: str
    race: str = ""
    classes: dict[str, int] = field(default_factory=dict)
    features: set[str] = field(default_factory=set)
    """In lower case, as are the classes."""
    stats: dict[str, int] = field(default_factory=dict)
    is_revised: bool = False
    """It follows the rules of 2024."""
    casting: str = ""
    attacks: int = 1
    main_weapon: str = ""
    pact_level: int = 0
    actions: dict[str, Action] = field(default_factory=dict)
    spells: list[Spell] = field(default_factory=list)
    counters: dict[str, Counter] = field(default_factory=dict)
    items: list[Stack] | None = None
    """None if the tool keeps none."""
    defences: dict[str, dict[str, None]] = field(default_factory=dict)
    unread: dict[str, None] = field(default_factory=dict)
    """What bears on play and was not understood, by name."""
    remarks: list[str] = field(default_factory=list)

    @property
    def level(self) -> int:
        return sum(self.classes.values())

    @property
    def prof(self) -> int:
        return self.stats["prof"]

    def mod(self, score: str) -> int:
        return modifier_of(self.stats[score]) if score in ABILITIES else 0

    def best(self, scores: Iterable[str]) -> str:
        return max(scores, key=self.mod)

    def pass_over(self, what: str) -> None:
        self.unread[what[:120]] = None

    def set_scores(self, scores: Mapping[str, int | None]) -> None:
        for stat, title in ABILITIES.items():
            if (score := scores.get(stat)) is None:
                raise Refusal(
                    f"This {self.source} sheet has no {title.capitalize()}. "
                    "Finish the character there, and export it again."
                )
            self.stats[stat] = score

    def set_health(self, most: int, left: int, temporary: int) -> None:
        if most < 1:
            self.pass_over("hit points")
            return
        self.stats |= {"hp": min(max(left, 0), most), "max_hp": most, "temp_hp": max(0, temporary)}

    def set_coins(self, purse: Node) -> None:
        if purse.pairs:
            self.stats |= {stat: purse[coin].amount for coin, stat in COINS.items()}

    def set_hit_dice(self, dice: Sequence[tuple[int, int]], spent: int = 0) -> None:
        """`dice` has the number and the sides of each class's."""
        by_sides: dict[int, int] = {}
        for count, sides in dice:
            by_sides[sides] = by_sides.get(sides, 0) + count
        self.add_counter(HIT_DICE, self.level - spent, self.level, "long")
        if by_sides.pop(0, None):
            self.pass_over("the size of a hit die")
        if by_sides:
            self.stats["hit_die"] = usual = max(by_sides, key=lambda s: (by_sides[s], s))
        if len(by_sides) > 1:
            listed = " and ".join(f"{count}d{sides}" for sides, count in by_sides.items())
            other = next(sides for sides in by_sides if sides != usual)
            self.remarks.append(
                f"The hit dice are {listed}. A rest rolls the d{usual}; "
                f"/rest short 1d{other} rolls another."
            )

    def set_casting(self, score: str, dc: int = 0, attack: int = 0) -> None:
        """`dc` and `attack` are bonuses."""
        usual, self.casting = self.prof + self.mod(score), score
        self.stats |= {"spell_dc": 8 + usual + dc, "spell_attack": usual + attack}

    def set_slots(self, slots: Sequence[tuple[int, int]], pact: tuple[int, int, int]) -> None:
        """What is left and the most, by level; then the level of pact slots, and the same."""
        self.pact_level = pact[0] if pact[2] > 0 else 0
        for level, (left, most) in enumerate(slots, start=1):
            rest: Rest = "long"
            if level == self.pact_level and most > 0:
                self.remarks.append(
                    f"slot{level} holds the pact slots too. After a short rest, "
                    f"/counter slot{level} +{pact[2]} gives those back."
                )
            if level == self.pact_level:
                left, most, rest = left + pact[1], most + pact[2], "long" if most else "short"
            self.add_counter(f"slot{level}", left, most, rest)

    def add_counter(self, title: str, left: int, most: int | None, rest: Rest) -> str:
        """Gives its name, or "" if there is nothing to count. The first of a name stays."""
        name = _tidied(title, _NOT_IN_A_COUNTER).lstrip("0123456789 -")
        if not counter_key(name) or (most is not None and most < 1):
            return ""
        most = most and min(most, LARGEST)
        counter = Counter(name, min(max(left, 0), most or LARGEST), most, rest if most else "")
        return self.counters.setdefault(counter_key(name), counter).name

    def add_action(self, action: Action) -> str:
        """Gives its name, which is numbered if another and different action has it."""
        title = action_name(action.name)
        for number in range(1, _MOST_NAMESAKES + 1) if title else ():
            name = title if number == 1 else f"{title[: _LONGEST_NAME - 4]} ({number})"
            named = replace(action, name=name)
            if self.actions.setdefault(counter_key(name), named) == named:
                return name
        self.pass_over(action.name or "an action with no name")
        return ""

    def add_weapon(self, action: Action, *, in_hand: bool) -> None:
        """Extra Attack repeats the one in hand that strikes hardest."""
        name = self.add_action(action)
        main = self.actions.get(counter_key(self.main_weapon))
        if name and in_hand and (main is None or _might(action) > _might(main)):
            self.main_weapon = name

    def add_item(self, name: str, count: int | None) -> None:
        if name and count != 0 and self.items is not None:
            self.items.append(Stack(name.replace(";", ",")[:80].strip(), max(1, count or 1)))

    def defend(self, how: str, against: str, *, nonmagical: bool = False) -> bool:
        """False if MCM has no such defence."""
        is_condition = how == "immune" and against in CONDITIONS
        kinds = sorted(PHYSICAL) if against == "physical" else (against,)
        if not (is_condition or against in (*DAMAGE_TYPES, "all", "physical")):
            return False
        for kind in kinds:
            word = "nonmagical " * (nonmagical and kind in PHYSICAL) + kind
            self.defences.setdefault(how, {})[word] = None
        return True


def listed(node: Node, what: str, most: int = MOST_LISTED) -> list[Node]:
    found = [each for each in node if each.value and isinstance(each.value, dict)]
    if len(found) > most:
        raise Refusal(f"A sheet can have {most:,} {what}. Delete some there first.", "too_large")
    return found


def action_name(title: str, longest: int = _LONGEST_NAME) -> str:
    return _tidied(title, _NOT_IN_AN_ACTION, longest).lstrip("_ '’()/.&+-")


def typed(parts: Iterable[tuple[str, str]]) -> tuple[Damage, ...]:
    """Plain dice with their types, as one sum for each. One with no type takes the first's."""
    dice: dict[str, str] = {}
    for notation, kind in parts:
        kind = kind if kind in DAMAGE_TYPES else next(iter(dice), "")
        dice[kind] = plus(dice.get(kind, ""), notation)
    return tuple(Damage(text, kind) for kind, text in dice.items())


def halves(prose: str) -> bool:
    return any(words in prose for words in ("half as much", "half damage", "half the damage"))


def _tidied(title: str, unfit: re.Pattern[str], longest: int = _LONGEST_NAME) -> str:
    name = " ".join(unfit.sub(" ", title).split())
    if len(name) > longest:
        name = name[: longest + 1].rpartition(" ")[0] or name[:longest]
    return name


def _might(action: Action) -> int:
    """Twice its mean damage, near enough."""
    terms = (re.findall(r"(-?\d+)(?:d(\d+)[a-z<=>\d]*)?", each.dice) for each in action.damage)
    return sum(int(n) * (int(sides) + 1 if sides else 2) for found in terms for n, sides in found)
