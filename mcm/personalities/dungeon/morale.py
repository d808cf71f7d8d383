"""Morale and loyalty checks. Players learn of one only if it fails."""

from bisect import bisect_right

from mcm.personalities.characters import playing
from mcm.personalities.creatures import Effect
from mcm.personalities.dnd import is_old_school
from mcm.personalities.dungeon.data import BrokenData, MoraleData, RefereePanel, ReminderData
from mcm.personalities.dungeon.spoils import REMOVED, SPOILS, is_defeated
from mcm.personalities.dungeon.state import dungeon, in_fight
from mcm.personalities.fights import (
    FALLEN,
    ROUNDS_PASS,
    Fighter,
    all_called,
    all_targets,
    change,
    creature_of,
    monsters,
    stop_concentrating,
)
from mcm.personalities.fights.cast import fighter_at, monsters_in_outline
from mcm.personalities.fights.life import is_down
from mcm.plugin import (
    HIDDEN,
    PANELS,
    TAGS,
    Line,
    Panel,
    Refusal,
    Sight,
    Tag,
    Turn,
    fold,
    has_sign,
    remembered,
    roll_veiled,
    whole_number,
)

DICE = "2d6"
NEVER_FIGHTS, NEVER_CHECKS = 2, 12
ENOUGH_PASSES = 2
FLEEING = Effect("fleeing", away=True)

_TAGS = ("morale", "loyalty")
_CHARISMA_FROM = (4, 6, 9, 13, 16, 18)
"""The least scores of an employer that give a loyalty of 5, 6, 7 and so on."""

PASSES = dungeon.state("passes", int, undoable=True, per_thread=True)
"""How many checks each monster has passed in this fight."""
DUE = dungeon.state("morale-due", bool, undoable="along", per_thread=True)


@dungeon.command(
    "*morale",
    "*loyalty",
    heading="Fight",
    example="*morale goblin -1",
    usage="[MONSTERS|HENCHMAN] [±N] [score=N]",
    secret=True,
    deed=True,
)
def check_morale(turn: Turn, *words: str, score: str | None = None) -> None:
    """Check morale or a henchman's loyalty in secret. It breaks if 2d6 is above the score.

    With no name, it checks the monsters in sight, with one roll for each kind. ±N adds to the
    score. Everyone sees that those who break are fleeing, and they take no more turns.
    """
    bonuses = [whole_number(word, -10, 10) for word in words if has_sign(word)]
    names = [word for word in words if not has_sign(word)]
    if score is None and names and names[-1].isdigit():
        score = names.pop()
    if len(bonuses) > 1:
        raise Refusal("Give one adjustment, as in *morale goblin -1.")
    typed = None if score is None else whole_number(score, NEVER_FIGHTS, NEVER_CHECKS)
    groups: dict[tuple[int, object], list[Fighter]] = {}
    unscored = []
    for fighter in _checking(turn, " ".join(names)):
        if (number := typed or score_of(turn, fighter)) is None:
            unscored.append(fighter)
        else:
            groups.setdefault((number, _likeness(turn, fighter)), []).append(fighter)
    if not groups:
        raise Refusal(_no_score(turn, unscored))
    broken = []
    for (number, _), group in groups.items():
        if not _holds(turn, group, number, sum(bonuses)):
            broken += group
    if any(group[0].monster for group in groups.values()):
        DUE.remove(turn)
    _break(turn, broken)
    if unscored:
        turn.reply_secret(_no_score(turn, unscored))


def score_of(turn: Turn, fighter: Fighter) -> int | None:
    """A henchman with no score of their own has the loyalty that their employer inspires."""
    stats = (fighter.monster or creature_of(turn, fighter)).stats
    order = ("morale", "ml") if fighter.monster else ("loyalty", "morale", "ml")
    if own := [stats[stat] for stat in order if stat in stats]:
        return own[0]
    employer = playing(turn, fighter.owner) if fighter.owner and is_old_school(turn) else None
    if employer is None or "cha" not in employer.stats:
        return None
    return 4 + bisect_right(_CHARISMA_FROM, employer.stats["cha"])


def _checking(turn: Turn, typed: str) -> list[Fighter]:
    if fold(typed) in ("", "all", "monsters"):
        named = monsters(turn, hidden_too=False)
        if not named:
            raise Refusal("No monster is in sight. Name a hidden one or a henchman, or *reveal.")
    else:
        named = all_targets(turn, "party" if fold(typed) == "henchmen" else typed)
    if all(each.is_member for each in named):
        raise Refusal("A player's own character never checks morale. Name a monster or a henchman.")
    named = [each for each in named if not each.is_member]
    if able := [each for each in named if _can_check(turn, each)]:
        return able
    raise Refusal(f"Already down or fleeing: {all_called(turn, named)}.")


def _can_check(turn: Turn, fighter: Fighter) -> bool:
    creature = fighter.monster or creature_of(turn, fighter)
    return not (is_down(creature) or creature.is_away)


def _likeness(turn: Turn, fighter: Fighter) -> tuple[object, ...]:
    """Monsters of a kind share a roll, but for one with a hidden modifier of its own."""
    if fighter.monster is None:
        return (fighter.id,)
    shifts = (
        part.amount for hook in turn.provided(HIDDEN) for part in hook(turn, fighter.id, _TAGS)
    )
    return fold(fighter.monster.kind), sum(shifts), _is_resolved(turn, fighter)


def _is_resolved(turn: Turn, fighter: Fighter) -> bool:
    return (PASSES.get(turn, fighter.id) or 0) >= ENOUGH_PASSES


def _holds(turn: Turn, group: list[Fighter], score: int, bonus: int) -> bool:
    first, names = group[0], [each.name for each in group]
    opening = f"{all_called(turn, group)}: {'morale' if first.monster else 'loyalty'} {score}"

    def line(holds: bool, words: str) -> Line:
        data = MoraleData(kind="morale", fighters=names, score=score, bonus=bonus, holds=holds)
        return Line(f"{opening}{words}", data)

    if first.monster and (settled := _without_a_roll(turn, first, score)):
        told = line(score > NEVER_FIGHTS, settled)
        turn.tell_leaders(told.text, told.data)
        return score > NEVER_FIGHTS
    counts = first.monster is not None and in_fight(turn)
    is_second = counts and all(PASSES.get(turn, each.id) for each in group)

    def announce(spare: int) -> Line:
        verdict = "holds again, so they fight to the death" if is_second else "holds"
        return line(
            spare >= 0, f"{f' ({bonus:+})' * bool(bonus)} {'fails' if spare < 0 else verdict}."
        )

    outcome = roll_veiled(
        turn,
        DICE,
        plus=score + bonus,
        subtract=True,
        tags=_TAGS,
        announce=announce,
        roller=first.id,
        sight=Sight.TRACELESS,
        showable=False,
    )
    for each in group if counts and outcome.value >= 0 else ():
        PASSES.put(turn, each.id, (PASSES.get(turn, each.id) or 0) + 1)
    return outcome.value >= 0


def _without_a_roll(turn: Turn, monster: Fighter, score: int) -> str:
    if score <= NEVER_FIGHTS:
        return " fails with no roll: they will not fight."
    if score >= NEVER_CHECKS:
        return " holds with no roll: they fight to the death."
    if _is_resolved(turn, monster):
        return " holds with no roll: after two passes they fight to the death."
    return ""


def _break(turn: Turn, broken: list[Fighter]) -> None:
    """Named in an order of their own, since that of the rolls follows from their scores."""
    broken = sorted(broken, key=lambda f: (fold(f.name.rstrip("0123456789")), len(f.name), f.name))
    for fighter in broken:
        kept = (e for e in creature_of(turn, fighter).effects if fold(e.name) != FLEEING.name)
        change(turn, fighter, effects=(*kept, FLEEING))
    for hidden, tell in ((False, turn.tell_room), (True, turn.tell_leaders)):
        if these := [each for each in broken if each.hidden == hidden]:
            does = "breaks, and flees or surrenders"
            does = does if len(these) == 1 else "break, and flee or surrender"
            data = BrokenData(kind="broken", fighters=[each.name for each in these])
            tell(f"{all_called(turn, these)} {does}.", data)
    stop_concentrating(turn, broken)


def _no_score(turn: Turn, fighters: list[Fighter]) -> str:
    first = fighters[0]
    stores = f"*npc edit {first.typed} morale=8"
    if not first.monster:
        stores = f"/char edit {first.name} loyalty=7" if first.sheet else ""
    return (
        f"No morale score, so no check: {all_called(turn, fighters)}. Type one, as in "
        f"*morale {first.typed} score=8{f', or keep one with {stores}' * bool(stores)}."
    )


def _could_check(turn: Turn, in_sight: list[Fighter]) -> list[Fighter]:
    scored = ((each, score_of(turn, each)) for each in in_sight if _can_check(turn, each))
    return [
        f for f, n in scored if n is not None and n < NEVER_CHECKS and not _is_resolved(turn, f)
    ]


@dungeon.provides(FALLEN)
def remind(turn: Turn, fallen: list[Fighter]) -> None:
    now = sum(each.monster is not None and not each.hidden for each in fallen)
    side = monsters(turn, hidden_too=False) if now else []
    if not _could_check(turn, side):
        return
    removed = sum(each.count for each in REMOVED.all(turn).values())
    lost, size = removed + sum(map(is_defeated, side)), removed + len(side)
    reasons = ["the first of the monsters has fallen"] * (lost == now)
    reasons += ["half of the monsters are out"] * (2 * (lost - now) < size <= 2 * lost)
    if reasons:
        DUE.put(turn, "", True)
        data = ReminderData(kind="reminder", about="morale", line="*morale")
        turn.tell_leaders(f"Morale is due: {', and '.join(reasons)}. *morale checks it.", data)


@dungeon.provides(ROUNDS_PASS)
def forget_checks(turn: Turn, rounds: int | None) -> None:
    for state in (PASSES, DUE) if rounds is None else ():
        for key in state.keys(turn):
            state.remove(turn, key)


@dungeon.provides(TAGS)
def morale_tags(turn: Turn) -> list[Tag]:
    return [Tag(name, dice=DICE, also=_TAGS, rolled_against=True) for name in _TAGS]


@remembered
def _could_check_alone(turn: Turn, id: str, name: str) -> bool:
    return bool(_could_check(turn, [fighter_at(turn, id, name)]))


def _panel(turn: Turn) -> RefereePanel:
    panel = RefereePanel()
    in_sight = monsters_in_outline(turn, False)
    if able := [each for each in in_sight if _could_check_alone(turn, each.id, each.name)]:
        panel["morale"] = list(dict.fromkeys(each.monster.name for each in able if each.monster))
        panel["morale_due"] = bool(DUE.get(turn))
    spoils = SPOILS.get(turn)
    if spoils and spoils.last and not spoils.is_paid:
        panel["xp_fight"] = spoils.last
    if spoils and spoils.unpaid:
        panel["xp_fights"] = spoils.unpaid
    return panel


dungeon.provides(PANELS)(Panel("referee", None, _panel))
