"""Initiative, attacks and ability tests, and the rules that join them into a game."""

from mcm.personalities.dnd.armour import BOTH_ADD_UP_TO, ascends, doubt_about, turned
from mcm.personalities.dnd.derived import derived_from
from mcm.personalities.dnd.game import D20, STATS, dnd
from mcm.personalities.dnd.records import LARGEST, base_of, thac0_of
from mcm.personalities.dnd.saving import FORCED, SAVE_TAGS, saving_throw
from mcm.personalities.fights import (
    RULES,
    Attack,
    AttackNumbers,
    Fighter,
    Initiative,
    Natural,
    Rules,
    Terms,
    TrialData,
    needed_score,
    roll_test,
    stat_named,
)
from mcm.personalities.tags import with_kin
from mcm.plugin import GAMES, Game, Line, Tag, Turn, whole_number

D10 = "1d10"
NATURALS = (1, 20)


def initiative(turn: Turn, roller: Fighter, terms: Terms) -> Initiative:
    terms.only("number", use="/ri [MOD]")
    known = base_of(turn, roller, "init") if terms.number is None else terms.number
    shown = f" ({known:+})" if known or terms.number is not None else ""

    def words(result: int) -> str:
        when = f"in the {ordinal(result)}" if result > 0 else f"before the 1st, at {result}"
        return f"rolls initiative{shown} and acts {when}."

    return Initiative(D10, known, words)


def to_hit(attack: Attack) -> None:
    turn, attacker, terms = attack.turn, attack.attacker, attack.terms
    terms.only("number", "bonus", use="/rh [THAC0] [±BONUS] [TARGET]")
    if terms.number is not None:
        thac0 = whole_number(str(terms.number), 0, LARGEST)
    else:
        thac0 = base_of(turn, attacker, "thac0")
    bonus = terms.bonus or 0
    numbers = f"THAC0 {thac0}{f', {bonus:+} to hit' if bonus else ''}"
    known: AttackNumbers = {"thac0": thac0, "bonus": bonus}
    ascending = ascends(turn)
    as_counted = attack.armour_class()
    armour = None if as_counted is None else turned(turn, as_counted)

    def line(words: str, ac: int | None, natural: Natural, hit: bool | None) -> Line:
        data: AttackNumbers = {"ac": ac, "natural": natural}
        return attack.line(numbers, words, known, data, hit)

    def announce(ac: int) -> Line:
        if armour is None:
            return line(f"hits AC {ac}{f' [{BOTH_ADD_UP_TO - ac}]' * ascending}.", ac, None, None)
        return line("hits." if ac <= armour else "misses.", None, None, ac <= armour)

    attack.roll(
        D20,
        plus=thac0 - bonus,
        subtract=True,
        tags=("thac0", "attack"),
        announce=announce,
        naturals={
            1: lambda: line("rolls a natural 1: a miss.", None, 1, False),
            20: lambda: line("rolls a natural 20: it hits anything!", None, 20, True),
        },
        note=attack.note(numbers) + doubt_about(turn, attack.armour),
    )


def ability_test(turn: Turn, roller: Fighter, terms: Terms) -> None:
    terms.only("name", "number", "bonus", "score", use="/ability STAT [SCORE] [±BONUS]")
    stat = stat_named(terms.name, STATS)
    typed = terms.typed_score
    score, bonus = needed_score(turn, roller, stat, typed, f"/ability {stat} 14"), terms.bonus or 0
    roll_test(
        turn,
        roller,
        D20,
        does=f"tests {stat.upper()} {score}{f' ({bonus:+})' if bonus else ''}",
        data=TrialData(kind="ability", stat=stat, score=score, bonus=bonus),
        tags=with_kin(Tag(stat), Tag("check")),
        plus=score + bonus,
        needs=0,
        subtract=True,
        show_total=False,
    )


def ordinal(number: int) -> str:
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th') }"


dnd.provides(GAMES)(
    Game("dnd", "D&D", STATS, ("d",), is_default=True, derived=derived_from(STATS), rolls_under=20)
)
dnd.provides(RULES)(
    Rules(
        "dnd",
        initiative,
        to_hit,
        {"/save": saving_throw, "/ability": ability_test},
        saves=FORCED,
        thac0=thac0_of,
        lower_armour_is_better=lambda turn: not ascends(turn),
        low_first=True,
        ties_together=True,
        anew_each_round=True,
        turn_minutes=10,
        tags=(
            Tag("init", lower_is_better=True, dice=D10),
            Tag("thac0", True, D20, NATURALS, also=("attack",), rolled_against=True),
            Tag("attack", False, D20, NATURALS, also=("thac0",)),
            Tag("save", dice=D20),
            *SAVE_TAGS,
        ),
        actions={"Initiative": "/ri", "Attack": "/rh", "Save": "/save"},
    )
)
