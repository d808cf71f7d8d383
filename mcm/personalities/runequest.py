"""RuneQuest: a d100 of at most the skill, in five ranks, and turns by DEX."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from mcm.personalities.fights import (
    RULES,
    Attack,
    AttackNumbers,
    Fighter,
    Initiative,
    Rules,
    Save,
    Saves,
    Terms,
    TrialData,
    help_for,
    joined,
    needed_score,
    score_of,
    stat_named,
    subject,
)
from mcm.personalities.tags import tag_named, with_kin
from mcm.plugin import GAMES, Game, Line, Personality, Sight, Tag, Turn, roll_veiled

personality = Personality("runequest", "RuneQuest")

STATS = ("str", "con", "siz", "int", "pow", "dex", "cha")
SKILLS = (
    *("parry", "dodge", "climb", "jump", "swim", "ride", "hide", "sneak"),
    *("listen", "spot", "search", "track", "first_aid", "orate", "bargain"),
)
RANKS = ("fumble", "failure", "success", "special", "critical")
FUMBLE, FAILURE, SUCCESS, SPECIAL, CRITICAL = range(len(RANKS))
BLOWS = ("fumbles!", "misses.", "hits.", "lands a special hit!", "lands a critical hit!")
D100 = "1d100"
AVERAGE_SCORE = 10
UNTRAINED_MONSTER = 25
POINTS_A_STAT = 5


def rank_of(die: int, skill: int) -> int:
    chance = max(5, min(95, skill))
    if die > chance:
        return FUMBLE if die > 100 - max(1, _part(100 - chance, 20)) else FAILURE
    if die <= max(1, _part(skill, 20)):
        return CRITICAL
    return SPECIAL if die <= _part(skill, 5) else SUCCESS


def _part(number: int, parts: int) -> int:
    """Halves are rounded up."""
    return (2 * number + parts) // (2 * parts)


def initiative(turn: Turn, roller: Fighter, terms: Terms) -> Initiative:
    terms.only("number", use="/ri [DEX]")
    dex = terms.number or score_of(turn, roller, "dex") or AVERAGE_SCORE
    return Initiative("0", dex, lambda result: f"acts at DEX {result}.")


def to_hit(attack: Attack) -> None:
    turn, attacker, terms = attack.turn, attack.attacker, attack.terms
    terms.only("number", "bonus", "score", use="/rh [SKILL] [±BONUS] [TARGET]")
    typed = terms.typed_score
    if attack.action and (attack.action.attack or "+")[0] not in "+-":
        typed, terms = attack.own_bonus, replace(terms, bonus=(terms.bonus or 0) - attack.own_bonus)
    if attacker.monster and typed is None:
        typed = UNTRAINED_MONSTER if attacker.monster.attack is None else attacker.monster.attack
    skill, bonus = needed_score(turn, attacker, "attack", typed, "/rh 45"), terms.bonus or 0
    numbers = _chance(skill, bonus)

    def announce(rank: int) -> Line:
        known: AttackNumbers = {"skill": skill, "bonus": bonus}
        data: AttackNumbers = {"rank": RANKS[rank], "ac": None, "hit": rank >= SUCCESS}
        return attack.line(numbers, BLOWS[rank], known, data, rank >= SUCCESS)

    note = numbers if attacker.monster else ""
    attack.roll(
        D100, tags=("attack", "thac0"), announce=announce, note=note, **_ranked(skill + bonus)
    )


def skill_test(turn: Turn, roller: Fighter, terms: Terms) -> None:
    terms.only("name", "number", "bonus", "score", use="/skill NAME [SKILL] [±BONUS]")
    tag = tag_named(turn, terms.name or "check")
    if tag.name in STATS:
        characteristic_test(turn, roller, terms)
        return
    skill = needed_score(turn, roller, tag.name, terms.typed_score, f"/skill {tag.name} 45")
    name = tag.name if terms.name else ""
    _test(turn, roller, name, name.replace("_", " ") or "a skill", skill, terms, tag)


def characteristic_test(turn: Turn, roller: Fighter, terms: Terms) -> None:
    terms.only("name", "number", "bonus", "score", use="/ability STAT [SCORE] [±BONUS]")
    stat = stat_named(terms.name, STATS)
    score = needed_score(turn, roller, stat, terms.typed_score, f"/ability {stat} 14")
    title = f"{stat.upper()} × {POINTS_A_STAT}"
    _test(turn, roller, stat, title, score * POINTS_A_STAT, terms, Tag(stat))


def _test(
    turn: Turn, roller: Fighter, stat: str, title: str, skill: int, terms: Terms, tag: Tag
) -> None:
    bonus = terms.bonus or 0
    helps = help_for(turn, roller, "check", stat)
    draw = helps.draw(turn, D100, Sight.TRACELESS if roller.hidden else Sight.ROOM)
    tests = f"{subject(turn, roller)} tests {title} ({joined(_chance(skill, bonus), helps.words)})"

    def announce(rank: int) -> Line:
        data: TrialData = {"kind": "skill", "stat": stat or None, "skill": skill, "bonus": bonus}
        data |= {"rank": RANKS[rank], "success": rank >= SUCCESS}
        return Line(f"{tests}: {RANKS[rank]}{' success' * (rank > SUCCESS)}.", helps.added_to(data))

    tags, ranked = with_kin(Tag("check"), tag), _ranked(skill + bonus + helps.total)
    roll_veiled(turn, draw, tags=tags, announce=announce, roller=roller.id, **ranked)


def forced_save(turn: Turn, roller: Fighter, stat: str, dc: int | None, edge: str) -> Save:
    """The resistance table, with the DC as the opposing score; with none, five times the score."""
    score = score_of(turn, roller, stat) or AVERAGE_SCORE
    chance = score * POINTS_A_STAT if dc is None else 50 + POINTS_A_STAT * (score - dc)
    tags, numbers = with_kin(Tag("save"), Tag(stat)), f"{stat.upper()} {score}"
    return Save(D100, max(5, min(95, chance)), 0, numbers, {}, tags, subtract=True)


@lru_cache(maxsize=256)  # The veil keeps what it has worked out about a judge that it knows.
def _ranked(skill: int) -> dict[str, Any]:
    """Always clamped: the player names the skill, and could pick one that shows any shift."""
    return {"judge": lambda die, hidden: rank_of(die, skill + hidden), "clamp": True}


def _chance(skill: int, bonus: int) -> str:
    return f"{skill}%{f', {bonus:+}' if bonus else ''}"


personality.provides(GAMES)(Game("runequest", "RuneQuest", STATS, ("r", "rq"), rolls_under=100))
personality.provides(RULES)(
    Rules(
        "runequest",
        initiative,
        to_hit,
        {"/skill": skill_test, "/ability": characteristic_test},
        saves=Saves(
            lambda words: stat_named(words, STATS),
            lambda stat: f"{stat.upper()} resistance roll",
            forced_save,
            needs_dc=lambda stat: False,
            usual=STATS,
        ),
        tags=(
            Tag("init", dice="0"),
            Tag("attack", also=("thac0",), rolled_against=True),
            Tag("thac0", lower_is_better=True, also=("attack",)),
            Tag("save", rolled_against=True),
            *(Tag(skill, also=("check",), rolled_against=True) for skill in SKILLS),
        ),
        actions={"Take my place": "/ri", "Attack": "/rh", "Dodge": "/skill dodge"}
        | {f"{stat.upper()} × 5": f"/ability {stat}" for stat in ("pow", "dex", "int")},
    )
)
