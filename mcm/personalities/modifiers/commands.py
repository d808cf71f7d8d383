"""Adding, listing, switching and removing hidden modifiers."""

from typing import Annotated

from msgspec.structs import replace

from mcm.personalities.fights import Who
from mcm.personalities.modifiers.aims import aim_named, check_for_monsters
from mcm.personalities.modifiers.bearers import Bearers
from mcm.personalities.modifiers.binding import on_an_item, targets_named, with_its_action
from mcm.personalities.modifiers.data import ModifierData, ModifiersReply
from mcm.personalities.modifiers.ledger import (
    MODIFIERS,
    file_new,
    finish,
    finished,
    in_force,
    modifiers,
    story_of,
    unveil_hint,
)
from mcm.personalities.modifiers.model import EVERYONE, NOBODY, Modifier
from mcm.personalities.modifiers.panel import finished_row, row_of
from mcm.personalities.modifiers.reach import bearers_for
from mcm.personalities.modifiers.reading import WORD, Wish, blaming, picked, read_wish
from mcm.personalities.modifiers.wording import announce, in_a_list
from mcm.personalities.plurals import counted
from mcm.plugin import Argument, Refusal, Text, Turn, fold, quoted, whole_number


def _word(kind: str) -> Argument:
    """As typed, with any quotes: names and tags run to several words, so they are read together."""
    return Argument(lambda _, word: word, kind, span=_length_of_word)


def _length_of_word(turn: Turn, typed: str) -> int:
    found = WORD.match(typed)
    return found.end() if found else 0


@modifiers.command(
    "*mod",
    example='*mod alice save worse 2 "cursed ring"',
    usage='NAME|all TAG better|worse N ["why"] [item=ITEM] [action=ACTION] [for K rounds]',
    secret=True,
    deed=True,
)
def add_modifier(
    turn: Turn,
    name: Annotated[str, _word("member")],
    tag: Annotated[str, _word("tag")] = "",
    change: Text = "",
    *,
    item: str | None = None,
    action: str | None = None,
    as_: str | None = None,
    why: str | None = None,
    rounds: str | None = None,
    replaces: str | None = None,
) -> None:
    """Add a hidden modifier to someone's veiled rolls with a tag. Only leaders are told.

    The tag says which rolls it changes. /tags lists the tags, and `ac` or a save such as `dex save`
    works too. In place of better N or worse N you can give a signed number, which is added as it
    stands.

    If NAME is a member, the modifier stays with that account. If it is a character, it stays with
    the character. NAME may also be a monster, a kind of monster or a list, and `all` is everyone
    but the monsters.

    action= limits it to one action. item= ties it to an item, which it follows from hand to hand.
    With `nobody` as NAME, it waits for that item to be found. With replaces=ID, it takes the place
    of that modifier.
    """
    options = {"item": item, "action": action, "as": as_, "why": why, "rounds": rounds}
    given = {k: v for k, v in {**options, "replaces": replaces}.items() if v is not None}
    wish, bearers = read_wish(turn, f"{name} {tag} {change}", given), Bearers(turn)
    old = None
    if "replaces" in wish.options:
        [old] = _chosen(turn, f"#{whole_number(wish.options['replaces'].lstrip('#'))}", bearers)
        finish(turn, [old], "replaced")
        _tell(turn, [old], "is removed")
    with blaming("tag"):
        if not (wish.tag or old):
            raise Refusal("TAG is missing. Name a roll, such as attack; /tags lists them.")
        aim = aim_named(turn, wish.tag or (old.tag if old else ""))
    bound = _bound(turn, wish, aim.tag.name, old, bearers)
    if any(each.belongs in ("monster", "kind") for each in bound):
        with blaming("tag"):
            check_for_monsters(turn, aim.tag)
    announce(turn, [file_new(turn, each, bearers) for each in bound], aim, bearers)


def _bound(
    turn: Turn, wish: Wish, tag: str, old: Modifier | None, bearers: Bearers
) -> list[Modifier]:
    shift, options = wish.shift, wish.options
    new = Modifier(NOBODY, "", tag, shift.amount, shift.direction, shift.reason, shift.rounds)
    new = replace(new, item=options.get("item", ""), action=options.get("action", ""))
    names = wish.names.strip('"“”„@')
    if old and not (new.item or "as" in options) and fold(names) in ("", fold(old.holder)):
        # It stays where it was, though that name may have passed to another.
        kept = replace(new, target=old.target, name=old.name, item=old.item, weapon=old.weapon)
        bound = [replace(kept, action=new.action or old.action)]
        if not wish.tag:
            bound = [
                replace(bound[0], reason=new.reason or old.reason, rounds=new.rounds or old.rounds)
            ]
    elif new.item:
        with blaming("item"):
            bound = [on_an_item(turn, new, wish.names, bearers)]
            # With no holder, nothing shows where the name ends in `item=black blade`.
            if bound[0].resting and shift.reason and not (shift.in_quotes or " " in new.item):
                raise Refusal(
                    f"Is {quoted(shift.reason)} the reason, or part of the item's name? "
                    "Put the one or the other in quotes."
                )
    else:
        with blaming("name"):
            if not names:
                raise Refusal(f"Say whose it is, as in *mod alice {new.change}, or give item=.")
            targets = targets_named(turn, wish.names, options.get("as", "").lower())
        bound = [replace(new, target=target, name=name) for target, name in targets]
    with blaming("action"):
        return [with_its_action(turn, each, bearers) for each in bound]


@modifiers.command("*mods", "*mod list", example="*mods", usage="[NAME]")
def list_modifiers(turn: Turn, name: Who | None = None) -> None:
    """List the hidden modifiers with their ids: all, or those that reach one name."""
    bearers = Bearers(turn)
    listed = in_force(turn, bearers)
    if name is not None and fold(name) != EVERYONE:
        reaching = {
            id for target, _ in targets_named(turn, name) for id in _with(turn, target, bearers)
        }
        listed = [each for each in listed if each.bearer in reaching]
    lines = [in_a_list(each) for each in listed]
    lines = lines or ['No hidden modifiers. Add one: *mod alice save worse 2 "cursed ring"']
    if name is None and (over := len(finished(turn, bearers))):
        lines.append(f"*mods finished lists {over} that {'is' if over == 1 else 'are'} over.")
    turn.reply_secret("\n".join(lines), ModifiersReply(modifiers=list(map(row_of, listed))))


def _with(turn: Turn, target: str, bearers: Bearers) -> set[str]:
    """The target, and the others whose modifiers its creature is under."""
    bearer = bearers.get(target)
    return {target, *bearers_for(turn, bearer.roller(turn) if bearer else target)}


@modifiers.command("*mods finished", example="*mods finished")
def list_finished(turn: Turn) -> None:
    """List the latest modifiers that were removed or ran out. You can *unveil these."""
    over, lines = finished(turn), []
    for each in over:
        story = story_of(turn, each.modifier)
        turned = f"turned {story.turned} of {counted(story.touched, 'roll')}"
        lines.append(f"{each.modifier.id}: {each.modifier}; {each.how}, {turned}")
    lines.append("*unveil ID tells the room of one." if over else "No modifier is finished.")
    data = ModifiersReply(modifiers=[], finished=[finished_row(turn, each) for each in over])
    turn.reply_secret("\n".join(lines), data)


_WHICH = "ID|REASON|ITEM|all"


@modifiers.command("*mod remove", example="*mod remove 1", usage=_WHICH, secret=True, deed=True)
def remove_modifier(turn: Turn, id: Text) -> None:
    """Take hidden modifiers away: one by its id, those with a reason or on an item, or all."""
    chosen = _chosen(turn, id)
    finish(turn, chosen, "removed")
    _tell(turn, chosen, "is removed", unveil_hint(turn, chosen))


@modifiers.command("*mod off", example="*mod off 1", usage=_WHICH, secret=True, deed=True)
def switch_off(turn: Turn, id: Text) -> None:
    """Switch hidden modifiers off for now, as when the cursed sword is sheathed."""
    _switch(turn, id, on=False)


@modifiers.command("*mod on", example="*mod on 1", usage=_WHICH, secret=True, deed=True)
def switch_on(turn: Turn, id: Text) -> None:
    """Switch hidden modifiers on again."""
    _switch(turn, id, on=True)


def _switch(turn: Turn, which: str, *, on: bool) -> None:
    chosen = _chosen(turn, which)
    for each in chosen:
        MODIFIERS.put(turn, each.key, replace(each, on=on))
    _tell(turn, chosen, "is on" if on else "is off")


def _chosen(turn: Turn, which: str, bearers: Bearers | None = None) -> list[Modifier]:
    standing = in_force(turn, bearers)
    found = standing if fold(which) == "all" else picked(standing, which)
    if not found:
        raise Refusal(f"There is no modifier {quoted(which)}. *mods lists them.", "not_found")
    return found


def _tell(turn: Turn, chosen: list[Modifier], news: str, more: str = "") -> None:
    lines = (f"Modifier {each.id} {news}: {replace(each, on=True)}." for each in chosen)
    data = ModifierData(kind="modifier", ids=[each.id for each in chosen])
    turn.tell_leaders("\n".join(lines) + more, data)
