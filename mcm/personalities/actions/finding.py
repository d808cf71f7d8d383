"""Which of a creature's actions some words mean."""

from collections.abc import Sequence

from mcm.personalities.actions.spellbook import Spellbook
from mcm.personalities.characters import all_characters
from mcm.personalities.creatures import Action, action_named, counter_key
from mcm.personalities.creatures.options import as_word
from mcm.personalities.fights import Fighter, called
from mcm.personalities.fights.fighters import whose
from mcm.plugin import Refusal, Turn, quoted, spelled, suggest

_MOST_WORDS = 8
_MOST_OFFERED = 12


def action_at(
    known: Sequence[Action], words: Sequence[str], *, exactly: bool = False
) -> tuple[Action, int] | None:
    """The action that the words open with, by its name or a unique start, and how many it takes."""
    keys = {counter_key(each.name): each for each in reversed(known)}
    counts = range(min(len(words), _MOST_WORDS), 0, -1)
    runs = [(key, count) for count in counts if (key := counter_key(" ".join(words[:count])))]
    for key, count in runs:
        if key in keys:
            return keys[key], count
    for key, count in () if exactly else runs:
        meant = [each for name, each in keys.items() if name.startswith(key)]
        if len(meant) > 1:
            names = sorted(each.name for each in meant)[:_MOST_OFFERED]
            raise Refusal(f"{quoted(' '.join(words[:count]))} could be {' or '.join(names)}.")
        if meant:
            return meant[0], count
    return None


def no_such_action(turn: Turn, user: Fighter, known: Sequence[Action], name: str) -> Refusal:
    names = [each.name for each in known]
    listed = ", ".join(names[:_MOST_OFFERED]) + ", …" * (len(names) > _MOST_OFFERED)
    near = suggest(name, names) or (
        f" There {'are' if names[1:] else 'is'} {listed}." * bool(names)
    )
    lack = f"has no action {quoted(name)}" if name else "needs an action to use"
    if user.id == turn.player_id:
        own = (each for each in all_characters(turn) if each.owner == user.id)
        if other := next((each.name for each in own if action_named(each.actions, name)), None):
            fix = f"{other} has: add who={as_word(other)}"
            return Refusal(f"{called(turn, user)} {lack}. {fix}.", "not_found")
    example = f"{name[:40] or 'sword'} attack=+5 damage=1d8+3"
    return Refusal(
        f"{called(turn, user)} {lack}.{near} To add one: {action_line(turn, user, 'add', example)}",
        "not_found",
    )


def no_such_spell(
    turn: Turn, user: Fighter, known: Sequence[Action], words: Sequence[str]
) -> Refusal:
    book = Spellbook(turn)
    if found := book.at(words, exactly=True):
        name, ending = as_word(found[0].name), whose(turn, user)
        cast, learn = (
            spelled(turn, f"{each} {name}{ending}") for each in ("/cast", "/spell learn")
        )
        return Refusal(
            f"{found[0].name} is not on the sheet. {cast} casts it, and {learn} puts it there.",
            "not_found",
        )
    if not (book.names and any(map(str.isalpha, "".join(words[:1])))):
        return no_such_action(turn, user, known, " ".join(words[:1]))
    initial = counter_key(words[0])[:1]
    names = [each for each in book.names if each[0] == initial] + [each.name for each in known]
    # The words after a misspelt name are its targets, so the shortest run that is near counts.
    runs = [" ".join(words[:count]) for count in range(1, min(len(words), 3) + 1)]
    name, near = next(((run, hint) for run in runs if (hint := suggest(run, names))), (runs[0], ""))
    add = action_line(turn, user, "add", f"{name[:40]} level=1 save=dex damage=3d6")
    return Refusal(
        f"No spell is called {quoted(name)}.{near} {spelled(turn, '/spells')} lists them. To add "
        f"your own: {add}",
        "not_found",
    )


def action_line(turn: Turn, user: Fighter, verb: str, rest: str) -> str:
    """The `/action` command for that creature, as the sender would type it."""
    if user.monster:
        return spelled(turn, f"*action {verb} {user.typed} {rest}")
    return spelled(turn, f"/action {verb} {rest}{whose(turn, user)}")
