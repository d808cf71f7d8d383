"""Preparing monsters, changing them and taking them away."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, NamedTuple

from msgspec.structs import asdict, replace

from mcm.dice import Expression
from mcm.personalities.characters import as_id
from mcm.personalities.characters.assignments import (
    Assignment,
    read_assignments,
    value_span,
    without_shorthands,
)
from mcm.personalities.characters.shorthands import written_out
from mcm.personalities.creatures import Creature, defences_in_words
from mcm.personalities.fights.cast import Fighter, monster_id, monsters
from mcm.personalities.fights.clock import LEAVING
from mcm.personalities.fights.creatures import health_of
from mcm.personalities.fights.data import OrderData
from mcm.personalities.fights.fighters import names_of
from mcm.personalities.fights.npc_data import NpcData
from mcm.personalities.fights.npc_naming import (
    MonsterName,
    Monsters,
    check_same,
    monster_name,
    until_an_option,
)
from mcm.personalities.fights.npc_numbers import changed, hit_dice, roll_hit_points
from mcm.personalities.fights.npc_panel import in_brief, stats_in_words
from mcm.personalities.fights.npc_sight import disguise
from mcm.personalities.fights.rules import rules_of
from mcm.personalities.fights.state import (
    MONSTERS,
    MOST_MONSTERS,
    PLACES,
    SERIAL,
    UNARMOURED,
    Monster,
    fights,
)
from mcm.personalities.fights.wounds import become
from mcm.plugin import Argument, Hook, Refusal, Text, Turn, between, fold, quoted


class Known(NamedTuple):
    creature: Creature
    hit_dice: str
    """For each monster to roll, if the creature has no hit points."""
    remark: str
    """For the leaders, on where it is from."""


KNOWN_MONSTERS: Hook[Callable[[Turn, str, bool], Known | None]] = Hook("known monsters")
"""Given a name, and whether the line has hit points of its own, the monster to start from."""
MONSTER_DEFAULTS: Hook[Callable[[Turn, Creature], Mapping[str, str]]] = Hook("monster defaults")
"""Given a monster as typed, options such as `hp` that count where they were not typed."""

Count = Annotated[int, between(1, 100)]
Words = Annotated[str, Argument(lambda turn, words: words.strip('"“”„'), span=until_an_option)]
StatValue = Annotated[str, Argument(lambda turn, words: words, span=value_span)]

_SUM = re.compile(r"\S+(?:(?: [-+−] ?|(?<=[-+−]) )\d\S*){0,9}")
_OWN_OPTION = re.compile(r"(?<!\S)(as|at)=", re.IGNORECASE)


def _sum_span(turn: Turn, typed: str) -> int:
    found = _SUM.match(typed)
    return found.end() if found else 0


Sum = Annotated[str, Argument(lambda turn, dice: dice, span=_sum_span)]
"""Dice that may have spaces around their signs: `2d8 + 2`."""


@fights.command(
    "*npc add",
    example="*npc add goblin count=3 ac=6 hp=2d8",
    usage="NAME [count=N] [ac=N] [hp=DICE] [as=NAME] [from=KIND] [STAT=N…] [resist=TYPES]",
    secret=True,
)
def add(
    turn: Turn,
    name: MonsterName,
    *,
    count: Count = 1,
    hp: Sum | None = None,
    as_: MonsterName | None = None,
    from_: Words | None = None,
    resist: Words | None = None,
    immune: Words | None = None,
    vulnerable: Words | None = None,
    **stat: StatValue,
) -> None:
    """Prepare monsters. They stay hidden until you *reveal them.

    A name that the bestiary knows needs no numbers. from= starts from such a monster under
    another name, and from=none from nothing.

    as= is the name that players will see. Any stat will do: thac0=, init=, attack=, dex=14,
    dex_save=+2, morale=8. immune= and vulnerable= take types of damage, as resist= does.

    In 5e, attack= is the attack bonus. In RuneQuest it is the skill, and init= is the DEX.
    """
    own = {"hp": hp, "resist": resist, "immune": immune, "vulnerable": vulnerable}
    typed = written_out(turn, stat) | {key: text for key, text in own.items() if text is not None}
    has_numbers = from_ is None and any(as_id(each) in ("hp", "hd") for each in typed)
    needs_none = from_ is None and not rules_of(turn).monsters_need_hit_points
    known = _known(turn, from_ or name, has_numbers or needs_none)
    base = known.creature if known else Creature(name, "", {})
    template, dice = _with_options(turn, replace(base, name=name) if from_ else base, typed)
    if known and known.hit_dice and not has_numbers:
        dice = dice or hit_dice(turn, known.hit_dice)
    for hook in turn.provided(MONSTER_DEFAULTS):
        wanting = {k: v for k, v in hook(turn, template).items() if k not in template.stats}
        template, usual = _with_options(turn, template, wanting)
        dice = dice or usual
    name = template.name
    if dice is None and template.max_hp is None:
        raise Refusal("hp= is missing. Give a number or dice, as in hp=2d8.", argument="hp")
    made = prepare(turn, template, count, hp=dice, seen_as=as_)
    first = made[0]
    shown = f" as {first.name}" if first.really else ""
    can_use = "can use " * bool(first.actions) + ", ".join(each.name for each in first.actions)
    more = (can_use,) if known else (stats_in_words(turn, first), defences_in_words(first.defences))
    turn.tell_leaders(
        f"Hidden: {count} × {name}{shown}, AC {first.ac}, "
        f"hit points {', '.join(str(each.hp) for each in made)}"
        f"{''.join(f'; {each}' for each in more if each)}. "
        f"{f'{known.remark} ' if known else ''}"
        f"*reveal {name} brings {'it' if count == 1 else 'them'} in.",
        NpcData(kind="npc", name=name, count=count),
    )


def _known(turn: Turn, name: str, has_numbers: bool) -> Known | None:
    hooks = () if fold(name) == "none" else turn.provided(KNOWN_MONSTERS)
    return next(filter(None, (hook(turn, name, has_numbers) for hook in hooks)), None)


def prepare(
    turn: Turn,
    template: Creature,
    count: int = 1,
    *,
    hp: Expression | None = None,
    seen_as: str | None = None,
) -> list[Monster]:
    """Hidden monsters like the template. Each rolls `hp`, or else has the template's."""
    turn.check_limit(MOST_MONSTERS, MONSTERS.count(turn) + count, "*npc remove some first.")
    band = _serials(turn, count)
    model = Monster(**asdict(template), serial=band, band=band).seen_as(seen_as)
    model = model.with_stats(ac=UNARMOURED if model.ac is None else model.ac)
    made = []
    for serial in range(band, band + count):
        monster = replace(model, serial=serial)
        if hp is not None:
            points = roll_hit_points(turn, hp)
            monster = monster.with_hit_points(points, template.max_hp or points)
        MONSTERS.put(turn, monster_id(monster), monster)
        made.append(monster)
    return made


@fights.command(
    "*npc edit",
    example="*npc edit goblin ac=5 morale+=1 resist=fire",
    usage="NAMES|all STAT=N|STAT+=N|STAT=none… [as=NAME] [resist=TYPES]",
    secret=True,
)
def edit(turn: Turn, name: Monsters, changes: Text) -> None:
    """Change monsters, hidden or not. Name one, several as in goblin1-3, or a whole kind.

    It takes the options of *npc add. += and -= change a number, or add or remove a defence. as=none
    ends a disguise, so that players see the monster's true name.
    """
    own, rest = _own_options(turn, changes)
    check_same(own.get("at"), name)
    strays, assignments = read_assignments(turn, rest, lambda word: False)
    if strays or not (assignments or "as" in own):
        fault = f"{quoted(strays[0].text)} is no monster and no change. " if strays else ""
        raise Refusal(f"{fault}Write changes like ac=5, hp+=10, resist=fire,cold or as=figure.")
    # Those that are now quicker or slower than their band must roll apart from it.
    is_apart = any(as_id(each.word) in ("init", "dex", "dex_mod") for each in assignments)
    bands: dict[int, int] = {}
    for fighter in name:
        before = fighter.monster
        assert before is not None
        stays_down = not before.hp and len(name) > 1  # New hit points for a kind raise no dead.
        meant = without_shorthands(turn, assignments, before.stats)
        meant = [each for each in meant if not (stays_down and as_id(each.word) == "hp")]
        after = changed(turn, before, meant)
        if is_apart:
            bands[before.band] = bands.get(before.band) or _serials(turn, 1)
            after = replace(after, band=bands[before.band])
        if health_of(after) == health_of(before):
            MONSTERS.put(turn, fighter.id, after)
        else:
            become(turn, fighter, after)
    if "as" in own:
        unmasks = fold(own["as"].strip('"')) == "none"
        disguise(turn, name, None if unmasks else monster_name(turn, own["as"]))
    ids = {each.id for each in name}
    edited = [each for each in monsters(turn, hidden_too=True) if each.id in ids]
    turn.tell_leaders(f"Changed: {in_brief(turn, edited)}", NpcData(kind="npc"))


@fights.command(
    "*npc remove", example="*npc remove goblin2", usage="NAMES|all [at=AT]", secret=True
)
def remove(turn: Turn, name: Monsters, *, at: str | None = None) -> None:
    """Take monsters away. Name one, several as in goblin1-3, a whole kind, or `all`.

    Players are told only of those that they could see.
    """
    check_same(at, name)
    for fighter in name:
        for hook in turn.provided(LEAVING):
            hook(turn, fighter)
        dismiss(turn, fighter)
    if in_sight := [each for each in name if not each.hidden]:
        turn.tell_room(f"Gone: {names_of(in_sight)}.", OrderData(kind="order"))
    if hidden := [each for each in name if each.hidden]:
        turn.tell_leaders(f"Gone, unseen: {names_of(hidden)}.", NpcData(kind="npc"))


def dismiss(turn: Turn, monster: Fighter) -> None:
    for state in (MONSTERS, PLACES):
        state.remove(turn, monster.id)


def _with_options(
    turn: Turn, template: Creature, options: Mapping[str, str]
) -> tuple[Creature, Expression | None]:
    """Hit points are left as dice, for each monster to roll."""
    plain = {as_id(word): value for word, value in options.items()}
    if len(plain) < len(options):
        raise Refusal("A stat is given twice, under two names. Keep one.")
    hp = hit_dice(turn, plain.pop("hp")) if "hp" in plain else None
    template = template.with_stats(hp=None) if hp else template
    return changed(turn, template, (Assignment(*pair) for pair in plain.items())), hp


def _own_options(turn: Turn, typed: str) -> tuple[dict[str, str], str]:
    """`as=` and `at=`, which are no stats, and the rest of the line."""
    rest, *pairs = _OWN_OPTION.split(typed, 3)
    found: dict[str, str] = {}
    for option, after in zip(pairs[::2], pairs[1::2], strict=True):
        if option.lower() in found:
            raise Refusal(f"{option}= is given twice.")
        length = until_an_option(turn, after)
        found[option.lower()], rest = after[:length].strip(), f"{rest} {after[length:]}"
    return found, rest


def _serials(turn: Turn, count: int) -> int:
    """The first of so many new ones."""
    first = (SERIAL.get(turn) or 0) + 1
    SERIAL.put(turn, "", first + count - 1)
    return first
