"""D&D's fifth edition: a d20 and a bonus, with advantage, against a number."""

from typing import Literal

from mcm.personalities.fifth.abilities import modifier_of
from mcm.personalities.fifth.derived import derived_from
from mcm.personalities.fights import (
    RULES,
    Attack,
    AttackNumbers,
    Fighter,
    Initiative,
    Natural,
    Rules,
    Save,
    Saves,
    Terms,
    TrialData,
    help_for,
    joined,
    roll_test,
    score_of,
    stat_named,
)
from mcm.personalities.tags import tag_named, with_kin
from mcm.plugin import GAMES, Game, Line, Personality, Refusal, Tag, Turn

personality = Personality("fifth", "Fifth edition")

STATS = ("str", "con", "int", "wis", "dex", "cha")
DICE = {"": "1d20", "adv": "2d20kh1", "dis": "2d20kl1"}
_EDGE_IN_WORDS = {"": "", "adv": ", advantage", "dis": ", disadvantage"}
NATURALS = (1, 20)
SKILLS = {
    skill: stat
    for stat, skills in {
        "str": "athletics",
        "dex": "acrobatics sleight_of_hand stealth",
        "int": "arcana history investigation nature religion",
        "wis": "animal_handling insight medicine perception survival",
        "cha": "deception intimidation performance persuasion",
    }.items()
    for skill in skills.split()
}


def initiative(turn: Turn, roller: Fighter, terms: Terms) -> Initiative:
    bonus = _bonus(turn, roller, terms.number, "init", "dex")
    shown = f"{bonus:+}{_EDGE_IN_WORDS[terms.edge]}"
    return Initiative(
        DICE[terms.edge], bonus, lambda total: f"rolls initiative ({shown}): {total}."
    )


def to_hit(attack: Attack) -> None:
    turn, attacker, terms = attack.turn, attack.attacker, attack.terms
    typed = terms.number if terms.bonus is None else terms.bonus
    bonus_as = "number" if terms.bonus is None else "bonus"
    terms.only(bonus_as, "edge", use="/rh [±BONUS] [adv|dis] [TARGET], as in /rh +5")
    if attack.action and typed is not None:
        bonus = typed
    elif monster := attacker.monster:
        own = 20 - monster.thac0 if monster.attack is None else monster.attack
        bonus = own + (typed or 0)
    else:
        bonus = _bonus(turn, attacker, typed, "attack", "")
    bonus, edge = bonus + terms.extra, attack.helps.edge
    numbers = f"{bonus:+}"
    known: AttackNumbers = {"bonus": bonus, "advantage": edge or None}
    armour = attack.armour_class()

    def line(words: str, total: int | None, natural: Natural, hit: bool | None) -> Line:
        data: AttackNumbers = {"total": total, "ac": total, "natural": natural}
        return attack.line(numbers, words, known, data, hit)

    def announce(total: int) -> Line:
        if armour is None:
            return line(f"gets {total} to hit.", total, None, None)
        hits = (
            f"hits: a critical hit, as {attack.sure_critical}!" if attack.sure_critical else "hits."
        )
        return line(hits if total >= armour else "misses.", None, None, total >= armour)

    attack.roll(
        DICE[edge],
        plus=bonus,
        tags=("attack", "thac0"),
        announce=announce,
        naturals={
            1: lambda: line("rolls a natural 1: a miss.", None, 1, False),
            20: lambda: line("rolls a natural 20: a critical hit!", None, 20, True),
        },
        note=attack.note(numbers),
    )


def saving_throw(turn: Turn, roller: Fighter, terms: Terms) -> None:
    stat = stat_named(terms.name, STATS) if terms.name else ""
    bonus = _bonus(turn, roller, terms.bonus, f"{stat}_save", stat)
    _roll(turn, roller, terms, "save", stat, _save_title(stat), bonus, _save_tags(stat))


def forced_save(turn: Turn, roller: Fighter, stat: str, dc: int | None, edge: str) -> Save:
    bonus = _bonus(turn, roller, None, f"{stat}_save", stat)
    data = {"bonus": bonus, "advantage": edge or None}
    return Save(DICE[edge], bonus, dc, f"{bonus:+}", data, _save_tags(stat))


def _save_title(stat: str) -> str:
    return f"{stat.upper()} save".lstrip()


def _save_tags(stat: str) -> tuple[str, ...]:
    return with_kin(Tag("save", also=(stat,) if stat else ()))


def ability_check(turn: Turn, roller: Fighter, terms: Terms) -> None:
    stat = stat_named(terms.name, STATS)
    bonus = _bonus(turn, roller, terms.bonus, "", stat)
    tags = with_kin(Tag("check", also=(stat,)))
    _roll(turn, roller, terms, "ability", stat, f"{stat.upper()} check", bonus, tags)


def skill_check(turn: Turn, roller: Fighter, terms: Terms) -> None:
    if not terms.name:
        raise Refusal("Name the skill, as in /skill stealth. /tags lists them.")
    tag = tag_named(turn, terms.name)
    if tag.name in STATS:
        ability_check(turn, roller, terms)
        return
    bonus = _bonus(turn, roller, terms.bonus, tag.name, SKILLS.get(tag.name, ""))
    title = tag.name.replace("_", " ").capitalize()
    _roll(turn, roller, terms, "skill", tag.name, title, bonus, with_kin(Tag("check"), tag))


def _roll(
    turn: Turn,
    roller: Fighter,
    terms: Terms,
    kind: Literal["save", "ability", "skill"],
    stat: str,
    title: str,
    bonus: int,
    tags: tuple[str, ...],
) -> None:
    terms.only("name", "number", "bonus", "edge", use=f"/{kind} NAME [DC] [±BONUS] [adv|dis]")
    helps = help_for(turn, roller, "save" if kind == "save" else "check", stat, edge=terms.edge)
    dc, edge, bonus = terms.number, helps.edge, bonus + terms.extra
    against = "" if dc is None else f" against DC {dc}"
    roll_test(
        turn,
        roller,
        DICE[edge],
        does=f"rolls {title} ({joined(f'{bonus:+}', helps.reasons)}){against}",
        data=TrialData(kind=kind, stat=stat or None, dc=dc, bonus=bonus, advantage=edge or None),
        tags=tags,
        plus=bonus,
        needs=dc,
        helps=helps,
    )


def _bonus(turn: Turn, roller: Fighter, typed: int | None, entry: str, stat: str) -> int:
    """The typed bonus, else the sheet's own entry for this roll, else the ability's modifier."""
    if typed is not None:
        return typed
    for own in filter(None, (entry, stat and f"{stat}_mod")):
        if (written := score_of(turn, roller, own)) is not None:
            return written
    score = score_of(turn, roller, stat) if stat else None
    return 0 if score is None else modifier_of(score)


personality.provides(GAMES)(
    Game(
        "5e",
        "D&D 5e",
        STATS,
        ("dnd5e", "fifth"),
        derived=derived_from(STATS, SKILLS),
        adds_modifiers=True,
    )
)
personality.provides(RULES)(
    Rules(
        "5e",
        initiative,
        to_hit,
        {"/save": saving_throw, "/ability": ability_check, "/skill": skill_check},
        tags=(
            Tag("init", dice=DICE[""]),
            Tag("attack", False, DICE[""], NATURALS, also=("thac0",)),
            Tag("thac0", True, DICE[""], NATURALS, also=("attack",), rolled_against=True),
            Tag("save", dice=DICE[""]),
            *(Tag(skill, dice=DICE[""], also=(stat, "check")) for skill, stat in SKILLS.items()),
        ),
        actions={"Initiative": "/ri", "Attack": "/rh", "Perception": "/skill perception"}
        | {f"{stat.upper()} save": f"/save {stat}" for stat in STATS},
        negative_hit_points=False,
        saves=Saves(lambda words: stat_named(words, STATS), _save_title, forced_save, usual=STATS),
        has_advantage=True,
        bonus_replaces=True,
        criticals=True,
        spell_dc_base=8,
        round_seconds=6,
    )
)
