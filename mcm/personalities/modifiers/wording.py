"""Tells the leaders plainly what a new modifier does, and what it belongs to."""

from mcm.personalities.creatures import Action
from mcm.personalities.fights import MONSTER
from mcm.personalities.fights.in_use import using
from mcm.personalities.modifiers.aims import AC, Aim
from mcm.personalities.modifiers.bearers import Bearer, Bearers
from mcm.personalities.modifiers.data import ModifierData
from mcm.personalities.modifiers.model import Modifier
from mcm.personalities.modifiers.reach import wielded_with
from mcm.personalities.tags import tells_of
from mcm.plugin import Turn


def announce(turn: Turn, added: list[Modifier], aim: Aim, bearers: Bearers) -> None:
    """They differ only in their targets."""
    first, tag = added[0], aim.tag
    gain = first.gain(tag)
    effect = (
        f"It {'helps' if gain > 0 else 'hinders'}: {-gain if tag.lower_is_better else gain:+} "
        f"to {tag.name}, where {'lower' if tag.lower_is_better else 'higher'} is better."
    )
    data = ModifierData(kind="modifier", id=first.id, helps=gain > 0)
    if len(added) > 1:
        data["ids"] = [each.id for each in added]
    lines = [[f"Modifier {each.id}: {each}.", _whose(each, bearers)] for each in added]
    lines[0].insert(1, effect)
    lines[-1] += filter(None, (aim.note, _tells(turn, first, aim, bearers)))
    turn.tell_leaders("\n".join(map(" ".join, lines)), data)


def in_a_list(modifier: Modifier) -> str:
    """A character's name and an account's may be the same."""
    says = {"character": " (the character)", "kind": " (the kind)"}.get(modifier.belongs, "")
    return f"{modifier.id}: {modifier}{says}"


def with_what(modifier: Modifier, holder: Bearer) -> str:
    """The end of a sentence about an item's holder."""
    actions = wielded_with(modifier, holder)
    if actions is None:
        return ""
    if actions:
        return f", and of their actions it reaches only {' and '.join(actions)}"
    return f", who has no action {modifier.action or modifier.item} yet"


def left_behind(modifier: Modifier, holder: Bearer) -> str:
    """A dropped weapon's action stays on the sheet, where it could be used free of the curse."""
    if not (actions := wielded_with(modifier, holder)):
        return ""
    return f". {holder.name} can still use {' and '.join(actions)}, which it no longer reaches"


def _whose(modifier: Modifier, bearers: Bearers) -> str:
    name, belongs = modifier.name, modifier.belongs
    if belongs == "item":
        holder = bearers.get(modifier.bearer)
        if holder is None:
            return f"It belongs to the item {modifier.item}, and rests until somebody picks one up."
        return (
            f"It belongs to the item {modifier.item} and goes where that goes. "
            f"It is with {name}{with_what(modifier, holder)}."
        )
    whose = {
        "account": f"It stays with the account {name}, whichever character they play.",
        "everyone": "It is on everyone but the monsters.",
        "character": f"It stays with the character {name}, whoever plays them.",
        "henchman": f"It stays with the henchman {name}.",
        "monster": f"It ends when {name} is gone.",
        "kind": f"It is on every {name}, now or later.",
    }[belongs]
    return whose + f" It reaches only the action {modifier.action}." * bool(modifier.action)


def _tells(turn: Turn, modifier: Modifier, aim: Aim, bearers: Bearers) -> str:
    if modifier.tag == AC or modifier.resting or modifier.target.startswith(MONSTER):
        return ""
    roller = modifier.target
    if modifier.belongs in ("character", "item") and (bearer := bearers.get(modifier.bearer)):
        roller = bearer.roller(turn)
    action = modifier.action and Action(modifier.action)
    with using(turn, action or None):
        return tells_of(turn, roller, aim.tag)
