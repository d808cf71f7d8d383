"""The commands that use an action: for a character, as a spell, and for monsters."""

from collections.abc import Sequence

from mcm.personalities.actions.casting import level_taken
from mcm.personalities.actions.data import UsedReply
from mcm.personalities.actions.deeds import Deed, is_out
from mcm.personalities.actions.performing import Aim, Performance
from mcm.personalities.actions.planning import Plan, plan_for
from mcm.personalities.actions.spellbook import Spellbook
from mcm.personalities.actions.state import MOST_ROLLS, actions
from mcm.personalities.actions.wishes import read_wish
from mcm.personalities.creatures import (
    Action,
    counter_in_words,
    counter_key,
    counter_of,
    counter_rows,
    words_of,
)
from mcm.personalities.creatures.options import as_word
from mcm.personalities.fights import (
    Fighter,
    all_called,
    creature_of,
    split_who,
    targets_in,
)
from mcm.personalities.fights.fighters import roller_named, whose
from mcm.personalities.fights.state import MONSTERS
from mcm.personalities.plurals import counted
from mcm.plugin import Outline, Refusal, Text, Turn, remembered, spelled

_EXTRAS = "[x2] [adv|dis] [±BONUS] [+DICE]"


@actions.command(
    "/use",
    example="/use longsword goblin1",
    usage=f"ACTION [TARGETS] {_EXTRAS} [who=NAME]",
    first=True,
    deed=True,
)
def use(turn: Turn, action: Text) -> None:
    """Use an action of yours: roll to hit or have the targets save, and apply what follows.

    x2 attacks twice, one target each if you name two. +2 adds to the roll to hit. +3d6[sneak], or
    +smite for another action of yours, adds to the first hit's damage, and with `each` to every
    hit's. `crit` makes a hit critical, and `free` spends nothing. /action lists and adds actions.
    """
    who, typed = split_who(turn, action)
    _use(turn, [roller_named(turn, who)], typed)


@actions.command(
    "/cast",
    example="/cast fireball goblin1-2 level=4",
    usage="SPELL [TARGETS] [level=N] [who=NAME]",
    deed=True,
)
def cast(turn: Turn, spell: Text) -> None:
    """Cast a spell, with your sheet's DC and attack, and spend a slot of the level that you give.

    It may be on your sheet or among /spells, and takes all that /use does. `ritual` spends no
    slot, and with `again` a spell that lasts strikes once more.
    """
    who, typed = split_who(turn, spell)
    _use(turn, [roller_named(turn, who)], typed, as_spell=True)


_ACTION_NAMES = Outline(MONSTERS, lambda monster: [each.name for each in monster.actions])


@remembered
def _keys_of_actions(turn: Turn) -> set[str]:
    """Of all that any monster here can do."""
    return {counter_key(name) for names in _ACTION_NAMES.all(turn).values() for name in names}


@actions.command(
    "*use",
    example="*use goblin1-2 scimitar alice",
    usage=f"MONSTER ACTION [TARGETS] {_EXTRAS}",
    secret=True,
    deed=True,
)
def use_for_monsters(turn: Turn, monster: Text) -> None:
    """Use an action for one monster, or for several. Attacks are spread over the targets in turn.

    Players see hits and damage, but no number of the monster's, and nothing if it is hidden.
    """
    # A word that begins an action is no start of a further monster's name.
    keys = _keys_of_actions(turn)
    words = words_of(monster)[:20]
    stop = [word for word in words if any(key.startswith(counter_key(word)) for key in keys)]
    book = Spellbook(turn)
    stop += [word for at, word in enumerate(words) if at and book.at(words[at:], exactly=True)]
    users, typed = targets_in(turn, monster, stop=stop[stop[:1] == words[:1] :])
    if not users:
        raise Refusal("Name the monster first, as in *use goblin1 scimitar alice.")
    _use(turn, users, typed)


def _use(turn: Turn, named: list[Fighter], typed: str, *, as_spell: bool = False) -> None:
    remarks: list[str] = []
    standing = [each for each in named if not is_out(turn, each)] or named[:1]
    users = _of_one_sight(turn, standing, remarks)
    if fallen := [each for each in named if each not in standing]:
        remarks.append(f"Down, and left out: {all_called(turn, fallen)}.")
    plans: list[Plan] = []
    for user in users:
        creature = creature_of(turn, user)
        # Monsters of a kind share one reading of the line.
        if plans and creature.actions == creature_of(turn, plans[-1].user).actions:
            wish = plans[-1].wish
        else:
            wish = read_wish(turn, user, creature, typed, as_spell=as_spell)
        plans.append(plan_for(turn, user, wish, as_spell=as_spell))
    aim = Aim(turn, _targets(turn, plans, remarks))
    all_hidden = bool(aim.targets) and all(each.hidden for each in aim.targets)
    turn.foresee(sum(plan.work for plan in plans))
    done = []
    for plan in plans:
        deed = Deed(turn, plan.user, unseen=plan.user.hidden or all_hidden)
        done.append(Performance(deed, plan, aim, as_spell))
        done[-1].run()
    _sum_up(turn, done, remarks)


def _of_one_sight(turn: Turn, fighters: list[Fighter], remarks: list[str]) -> list[Fighter]:
    """Hidden ones would change whose turn it is to be struck, which players see."""
    seen, hidden = ([f for f in fighters if f.hidden == is_hidden] for is_hidden in (False, True))
    if seen and hidden:
        remarks.append(f"Hidden, so left for a line of their own: {all_called(turn, hidden)}.")
    return seen or hidden


def _targets(turn: Turn, plans: list[Plan], remarks: list[str]) -> list[Fighter]:
    wish, swings = plans[0].wish, sum(plan.swings for plan in plans)
    others = sum(len(plan.steps) for plan in plans) - swings
    targets = _of_one_sight(turn, wish.targets, remarks) if swings else wish.targets
    if not others and len(targets) > swings:
        raise Refusal(
            f"That is {counted(swings, 'attack')} for {all_called(turn, targets)}. Name fewer, or "
            f"add x{len(targets)} to attack each."
        )
    saves = len(targets) * others if any(s.ready.save for p in plans for s in p.steps) else others
    turn.check_limit(MOST_ROLLS, swings + saves, "Split it over several lines.")
    return targets


def _sum_up(turn: Turn, done: list[Performance], remarks: list[str]) -> None:
    """What only the sender needs: the counters, the attacks that are left, and a monster's text."""
    last, lines, rows = done[-1], [], []
    for each in done:
        user = each.deed.user
        if each.spent:
            left = ", ".join(map(counter_in_words, each.spent.values()))
            lines.append(f"{user.name}: {left} left." if len(done) > 1 else f"Left: {left}.")
            rows += [r for r in counter_rows(creature_of(turn, user)) if r["name"] in each.spent]
    if unused := [(each.deed.user, name) for each in done for name in each.unused]:
        targets = last.aim.targets
        lines.append(
            f"{all_called(turn, targets)} {'are' if targets[1:] else 'is'} down, with "
            f"{counted(len(unused), 'attack')} left: {'; '.join(_lines_for(turn, unused))}"
        )
    lines += _taken_for_granted(turn, last.plan)
    lines += [f"{each.name}: {each.text}" for each in _with_untold_text(last)]
    if not (lines := [*lines, *remarks]) or (not last.deed.is_open and not turn.player.leader):
        return
    is_secret = turn.player.leader and bool(remarks or last.deed.unseen or last.deed.is_guarded)
    reply = turn.reply_secret if is_secret else turn.reply
    reply("\n".join(lines), UsedReply(counters=rows, unused=len(unused)))


def _taken_for_granted(turn: Turn, plan: Plan) -> list[str]:
    """What stood in for the slots and the level that a sheet lacks."""
    user, wish, first = plan.user, plan.wish, plan.steps[0].ready
    lines = [level_taken(turn, creature_of(turn, user), first.action)]
    is_unpaid = counter_of(first.action) and not (first.counter or first.again or wish.free)
    if is_unpaid and not user.monster:
        add = spelled(turn, f"/counter add slots 4 3 2{whose(turn, user)}")
        lines.append(f"No slot is spent, as {user.name} keeps none. To have them counted: {add}")
    return [each for each in lines if each]


def _lines_for(turn: Turn, unused: Sequence[tuple[Fighter, str]]) -> list[str]:
    counts: dict[tuple[str, str], int] = {}
    for user, name in unused:
        if user.monster:
            ends = f"*use {user.typed} {as_word(name)} TARGET", ""
        else:
            ends = f"/use {as_word(name)} TARGET", whose(turn, user)
        counts[ends] = counts.get(ends, 0) + 1
    return [spelled(turn, f"{a}{f' x{n}' * (n > 1)}{b}") for (a, b), n in counts.items()]


def _with_untold_text(done: Performance) -> list[Action]:
    used = {step.ready.action.name: step.ready.action for step in done.plan.steps}
    used[done.plan.wish.action.name] = done.plan.wish.action
    if done.plan.steps[0].ready.again:
        return []
    return [each for each in used.values() if each.text and each.name not in done.told]
