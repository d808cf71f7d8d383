"""What an import changes on a sheet, as rows and in words."""

from collections.abc import Iterator, Mapping

from mcm.personalities.characters.roster import Character
from mcm.personalities.characters.stats import DEFENCES, label_of
from mcm.personalities.characters.wording import value_in_words
from mcm.personalities.creatures import VITALS, action_summary, counter_in_words, stacks_of
from mcm.personalities.imports.data import ImportChange
from mcm.personalities.phrases import cut_short, some_of
from mcm.personalities.plurals import counted
from mcm.plugin import Game

_MOST_IN_WORDS = 40
_LONGEST = 80


def changes_of(
    was: Character, now: Character, game: Game | None, *, to_keeper: bool = True
) -> list[ImportChange]:
    before, after = (dict(_facts(each, game, to_keeper)) for each in (was, now))
    changes = _differences(before, after)
    if to_keeper:
        # An action may change in what its summary doesn't show.
        old = {each.name: each for each in was.actions}
        changes += [
            ImportChange(what=what, was=before[what], now="changed")
            for each in now.actions
            if old.get(each.name, each) != each
            and before[what := f"action {each.name}"] == after[what]
        ]
    return changes


def changes_in_words(changes: list[ImportChange], between: str = "; ") -> str:
    return some_of([_in_words(each) for each in changes], _MOST_IN_WORDS, between)


def summary_of(character: Character) -> str:
    """Of a whole sheet that is new."""
    stats = character.stats
    numbers = {
        "level {}": stats.get("level"),
        f"{character.hp} of {{}} hit points": character.max_hp,
        "armour class {}": character.ac,
    }
    said = [words.format(number) for words, number in numbers.items() if number is not None]
    said += [counted(len(character.inventory), "item")] * bool(character.inventory)
    lists = {"Actions": [each.name for each in character.actions]}
    lists["Counters"] = list(map(counter_in_words, character.counters))
    lines = [
        f"{title}: {some_of(these, _MOST_IN_WORDS)}" for title, these in lists.items() if these
    ]
    return "\n".join([f"{character.name}: {', '.join(said)}.", *lines])


def _in_words(change: ImportChange) -> str:
    what, was, now = change["what"], change["was"], change["now"]
    if was is None:
        return f"{what}{f' {now}' if now else ''} (new)"
    return f"{what} (taken off)" if now is None else f"{what} {was} → {now}"


def _differences(before: Mapping[str, str], after: Mapping[str, str]) -> list[ImportChange]:
    return [
        ImportChange(what=what, was=_short(before.get(what)), now=_short(after.get(what)))
        for what in {**after, **before}
        if before.get(what) != after.get(what)
    ]


def _short(words: str | None) -> str | None:
    return words and cut_short(words, _LONGEST)


def _facts(character: Character, game: Game | None, to_keeper: bool) -> Iterator[tuple[str, str]]:
    words = {"name": character.name, "game": character.game, "owner": character.owner_name}
    words |= {"notes": character.notes}
    words |= {how: ", ".join(getattr(character.defences, how)) for how in DEFENCES}
    words |= {"hidden": "yes" * character.secret, "henchman": "yes" * character.henchman}
    stats = (pair for pair in character.stats.items() if pair[0] not in VITALS)
    yield from ((label_of(stat), value_in_words(game, stat, n)) for stat, n in stats)
    yield from ((what, said) for what, said in words.items() if said)
    if not to_keeper:
        return
    if character.hp is not None:
        yield "hit points", f"{character.hp}/{character.max_hp}"
    if character.ac is not None:
        yield "armour class", str(character.ac)
    if character.casting:
        yield "casts with", character.casting.upper()
    for action in character.actions:
        yield f"action {action.name}", f"({action_summary(action)})"
    for each in character.counters:
        amount = f"{each.left}/{each.most}" if each.most else str(each.left)
        yield f"counter {each.name}", amount + f" ({each.rest} rest)" * (each.rest == "short")
    for stack in stacks_of(character.inventory).values():
        yield f"item {stack.name}", f"×{stack.count}"
