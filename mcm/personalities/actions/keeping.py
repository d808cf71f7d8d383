"""Adding, showing and removing the actions of a character or of monsters."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from mcm.dice import is_notation
from mcm.personalities.actions.data import ActionsReply
from mcm.personalities.actions.finding import action_at, action_line, no_such_action
from mcm.personalities.actions.planning import steps_of
from mcm.personalities.actions.readying import ready
from mcm.personalities.actions.spellbook import spell_named
from mcm.personalities.actions.stakes import check_room_for
from mcm.personalities.actions.state import LONGEST_NAME, LONGEST_TEXT, MOST_ACTIONS, actions
from mcm.personalities.characters import number_of
from mcm.personalities.counters.state import MOST_COUNTERS
from mcm.personalities.creatures import (
    Action,
    ActionButton,
    Creature,
    action_in_words,
    action_named,
    action_rows,
    counter_in_words,
    counter_key,
    counter_named,
    counter_of,
    is_extra,
    option_in,
    payment,
    read_action,
    with_action,
    without_action,
    words_of,
)
from mcm.personalities.creatures.action_rows import summary_with
from mcm.personalities.creatures.notation import SPELLINGS
from mcm.personalities.creatures.options import as_word
from mcm.personalities.fights import (
    Fighter,
    all_called,
    called,
    creature_of,
    keep,
    rules_of,
    targets_in,
)
from mcm.personalities.fights.effects import is_leaders
from mcm.personalities.fights.fighters import may_act_for, roller_named, whose
from mcm.plugin import Refusal, Text, Turn, quoted, spelled

_WHO = re.compile(r"""["“„][^"“”„]*["”“]|(?<!\S)who ?= ?""", re.IGNORECASE)
_NAME = re.compile(r"[^\W_][\w '’()/.&+-]*")
_NOTATION = "attack=… damage=… save=… dc=… heal=… effect=… uses=…"

command = partial(actions.command, deed=False)
for_monsters = partial(actions.command, deed=False, secret=True)


@command("/action", "/action list", "/actions", example="/action", usage="[who=NAME]")
def list_actions(turn: Turn, who: Text | None = None) -> None:
    """List your actions. /action add makes one, and /use uses it."""
    _show_or_list(turn, *owners_in(turn, who or ""))


@command(
    "/action add",
    example="/action add longsword attack=+7 damage=1d8+4[slashing]",
    usage=f"NAME {_NOTATION} [who=NAME]",
)
def add_action(turn: Turn, name: Text) -> None:
    """Put a weapon, a spell or a power on your sheet, in place of any with its name.

    For a weapon, give attack=+7 damage=1d8+4[slashing]. If a hit also calls for a save, add
    save=con dc=11 rider=3d6[poison]. For an area, give save=dex dc=15 damage=8d6[fire] half.

    heal=1d8+@wis_mod heals, and temp=1d4+4 gives temporary hit points. An effect looks like
    effect=blessed bonus=1d4 on=attack,save rounds=10 concentration.

    For a spell, level=3 spends a slot of that level, and higher=1d6 is what each higher slot adds.
    A spell that /spells finds needs only its name. uses=slot1 or uses=ki cost=2 spends a counter,
    and with recharge=5 the action comes back on a d6 of 5 or more.

    times=3 gives three rays or attacks, and steps=bite,claw,claw makes a multiattack. You can also
    add `ranged`, `magical`, `self` if it takes no target, and text="…" for a description.
    """
    _add(turn, *owners_in(turn, name))


@command("/action show", example="/action show longsword", usage="NAME [who=NAME]")
def show_action(turn: Turn, name: Text) -> None:
    """Show one action, with the line that would add it."""
    _show(turn, *owners_in(turn, name))


@command("/action remove", example="/action remove longsword", usage="NAME [who=NAME]")
def remove_action(turn: Turn, name: Text) -> None:
    """Take an action off your sheet."""
    _remove(turn, *owners_in(turn, name))


@for_monsters("*action", "*action list", example="*action goblin", usage="MONSTER")
def list_monsters_actions(turn: Turn, monster: Text) -> None:
    """List the actions of a monster, or of anyone."""
    _show_or_list(turn, *_named_first(turn, monster))


@for_monsters(
    "*action add",
    example="*action add goblin scimitar attack=+4 damage=1d6+2[slashing]",
    usage=f"MONSTER NAME {_NOTATION}",
)
def add_monsters_action(turn: Turn, monster: Text) -> None:
    """Give an action to a monster, a range or a whole kind, in secret. See /help action add."""
    _add(turn, *_named_first(turn, monster))


@for_monsters("*action show", example="*action show goblin scimitar", usage="MONSTER NAME")
def show_monsters_action(turn: Turn, monster: Text) -> None:
    """Show one action of a monster, with the line that would add it."""
    _show(turn, *_named_first(turn, monster))


@for_monsters("*action remove", example="*action remove goblin scimitar", usage="MONSTER NAME")
def remove_monsters_action(turn: Turn, monster: Text) -> None:
    """Take an action from a monster, a range or a whole kind."""
    _remove(turn, *_named_first(turn, monster))


def owners_in(turn: Turn, typed: str) -> tuple[list[Fighter], str]:
    """Those whom `who=` names, or the sender, and the rest of the line."""
    marks = [found for found in _WHO.finditer(typed) if found[0][0] in "wW"]
    if not marks:
        return [roller_named(turn, None)], typed.strip()
    if marks[1:]:
        raise Refusal("who= is given twice.", argument="who")
    before, after = typed[: marks[0].start()], typed[marks[0].end() :]
    owners, rest = _named_first(turn, after)
    for owner in owners:
        if not may_act_for(turn, owner):
            raise Refusal(f"The actions of {called(turn, owner)} are not yours to see.", "denied")
    return owners, f"{before} {rest}".strip()


def _named_first(turn: Turn, typed: str) -> tuple[list[Fighter], str]:
    """Further names need a comma, since an action's may begin like a monster's."""
    words = words_of(typed)[:40]
    later = [word for before, word in pairwise(words) if before[-1:] != "," and before != "and"]
    owners, rest = targets_in(turn, typed, stop=later, fallen=True)
    if not owners:
        raise Refusal("Name whose actions they are first, as in *action add goblin scimitar ….")
    return owners, rest


def _add(turn: Turn, owners: list[Fighter], typed: str) -> None:
    words = words_of(typed)
    count = next((at for at, word in enumerate(words) if at and _is_option(word)), len(words))
    name = " ".join(words[:count])
    if not _NAME.fullmatch(name) or is_notation(name) or not counter_key(name):
        fault = (
            f"{quoted(name)} can't name an action" if name and "=" not in name else "Name it first"
        )
        raise Refusal(f"{fault}. Try /action add longsword attack=+7 damage=1d8+4[slashing].")
    if stray := next((word for word in words[1:count] if re.match(r"[-+]?\d*d\d", word)), None):
        raise Refusal(
            f"Say what {quoted(stray)} is, as in damage={stray[:20]} or heal={stray[:20]}."
        )
    turn.check_limit(LONGEST_NAME, len(name), "Shorten it.")
    spell = None if words[count:] else spell_named(turn, name)
    put_actions(turn, owners, [spell or read_action(name, words[count:])])


def put_actions(
    turn: Turn, owners: list[Fighter], added: list[Action], remarks: Sequence[str] = ()
) -> None:
    """Each in place of any with its name."""
    lines, advice = [], []
    for action in added:
        turn.check_limit(LONGEST_TEXT, len(action.text), "Shorten it.")
        check_room_for(turn, [], [action.effect] if action.effect else [])
        replaced = [_put(turn, owner, action) for owner in owners]
        lines.append(
            f"{all_called(turn, owners)}: {action.name} is "
            f"{'replaced' if any(replaced) else 'added'}. "
            f"{_sentence(_summary(turn, creature_of(turn, owners[0]), action))}"
        )
        advice += _advice(turn, owners[0], action)
    _reply(turn, owners, [*lines, *dict.fromkeys(advice), *remarks], added)


def _put(turn: Turn, owner: Fighter, action: Action) -> bool:
    """Whether it took the place of another."""
    before = creature_of(turn, owner)
    after = with_action(before, action)
    turn.check_limit(MOST_ACTIONS, len(after.actions), "Remove one first.")
    turn.check_limit(MOST_COUNTERS, len(after.counters), "Remove one first.")
    keep(turn, owner, after)
    ready(turn, after, action)
    for each in after.actions:
        # Another multiattack may lack a step whose weapon was given away.
        if each is action or (
            action.steps and counter_key(action.name) in map(counter_key, each.steps)
        ):
            steps_of(turn, owner, each)
    return action_named(before.actions, action.name) is not None


def _is_option(word: str) -> bool:
    """`attack` alone is more likely part of a name, as in `sneak attack`."""
    switch = SPELLINGS.get(word.lower(), word.lower())
    return option_in(word) is not None or switch in ("concentration", "half", "self")


def _advice(turn: Turn, owner: Fighter, action: Action) -> list[str]:
    advice, counter = [], payment(creature_of(turn, owner), action)
    if counter and not counter_named(creature_of(turn, owner), counter):
        add = spelled(turn, f"/counter add {as_word(counter)} 2 rest=long{whose(turn, owner)}")
        advice.append(f"It can't be used until there is a counter {counter}: {add}")
    if (
        is_extra(action)
        and action.level is None
        and not action.save
        and rules_of(turn).rolls_to_hit
    ):
        advice.append(
            "With no attack= and no save=, it never misses. "
            f"+{as_word(action.name)} adds it to another action's hit."
        )
        if action.name.lower().endswith(" attack"):
            advice.append('"attack" is part of its name. To roll to hit, write it last.')
    return advice


def _show_or_list(turn: Turn, owners: list[Fighter], typed: str) -> None:
    if typed:
        _show(turn, owners, typed)
    else:
        _list(turn, owners)


def _show(turn: Turn, owners: list[Fighter], typed: str) -> None:
    owner = owners[0]
    action = _meant(turn, owner, typed)
    line = action_line(
        turn, owner, "add", f"{as_word(action.name)} {action_in_words(action)}".strip()
    )
    lines = [_in_a_list(turn, creature_of(turn, owner), action), action.text, line]
    _reply(turn, owners, lines, [action])


def _remove(turn: Turn, owners: list[Fighter], typed: str) -> None:
    having = [
        each for each in owners if action_at(creature_of(turn, each).actions, words_of(typed))
    ]
    name = _meant(turn, (having or owners)[0], typed).name
    for owner in having:
        creature = creature_of(turn, owner)
        for each in creature.actions:
            if any(counter_key(step) == counter_key(name) for step in each.steps):
                raise Refusal(f"{name} is a step of {each.name}. Change or remove that first.")
        if action := action_named(creature.actions, name):
            keep(turn, owner, without_action(creature, action))
    _reply(turn, having, [f"{all_called(turn, having)}: {name} is removed."])


def _list(turn: Turn, owners: list[Fighter]) -> None:
    alike: dict[str, list[Fighter]] = {}
    for owner in owners:
        creature = creature_of(turn, owner)
        listed = "".join(f"\n{_in_a_list(turn, creature, each)}" for each in creature.actions)
        alike.setdefault(listed, []).append(owner)
    add = action_line(turn, owners[0], "add", "sword attack=+5 damage=1d8+3")
    lines = [
        f"{all_called(turn, these)}:{listed or f' no actions yet. To add one: {add}'}"
        for listed, these in alike.items()
    ]
    _reply(turn, owners, lines)


def _summary(turn: Turn, creature: Creature, action: Action) -> str:
    return summary_with(partial(number_of, turn, creature), action)


def _in_a_list(turn: Turn, creature: Creature, action: Action) -> str:
    counter = counter_named(creature, counter_of(action)) if counter_of(action) else None
    left = f" ({counter_in_words(counter)})" if counter else ""
    return f"{action.name}: {_summary(turn, creature, action)}{left}"


def _meant(turn: Turn, owner: Fighter, typed: str) -> Action:
    known, words = creature_of(turn, owner).actions, words_of(typed)
    found = action_at(known, words)
    if found is None or found[1] < len(words):
        raise no_such_action(turn, owner, known, " ".join(words))
    return found[0]


def _sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:].rstrip('.')}."


def rows_for(turn: Turn, owner: Fighter, creature: Creature) -> list[ActionButton]:
    """The creature's buttons, with lines by which the sender uses them for the owner."""
    who = "" if owner.id == turn.player_id else owner.typed
    numbers = partial(number_of, turn, creature)
    return action_rows(creature, numbers, who=who, monster=who if owner.monster else "")


def _reply(
    turn: Turn, owners: list[Fighter], lines: list[str], only: Sequence[Action] = ()
) -> None:
    rows = rows_for(turn, owners[0], creature_of(turn, owners[0]))
    reply = turn.reply_secret if any(map(is_leaders, owners)) else turn.reply
    data = ActionsReply(
        actions=[row for row in rows if not only or action_named(only, row["name"])]
    )
    reply("\n".join(filter(None, lines)), data)
