"""Hostile lines for any command, made from its example and its declared parameters."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from benchmarks.worst import bodies
from benchmarks.worst.runs import DICE, RUNS, in_bytes
from mcm.core.engine.arguments import Argument
from mcm.core.engine.commands import Command
from mcm.core.engine.signature import MOST_WORDS
from mcm.core.engine.turn import World
from mcm.core.model.names import LONGEST_NAME
from mcm.core.social.chat import LONGEST_POST
from mcm.dice.limits import MAX_DICE
from mcm.hub.config import LINE_BYTES

CHAT = "chat"
NUMBERS = ("2", "100", "1000000")
NAMES = ("all", "orc", "skill500_x", "joueur-e5000x", "HérooftheFerry500", "HérooftheFerryx")
_WORDS = re.compile(r'"[^"]*"|\S+')
_OPTION = re.compile(r"\w+=")
_ROOM_FOR_THE_REST = 200
_EXAMPLES = {"*deck add": "*deck add omens"}
"""For those whose own example makes what the room must hold already, for the examples of others."""

Maker = Callable[[int], str]


@dataclass(frozen=True)
class Trial:
    """One shape of line, which can be made at its limit or at a tenth of it."""

    label: str
    make: Maker
    limit: int = 0
    """0 for a line that has only one size."""


def trials(world: World, ids: Sequence[int] = ()) -> dict[str, list[Trial]]:
    """By command. `ids` are the places in the room's log that are worth reading from."""
    line = world.limits[LINE_BYTES] - _ROOM_FOR_THE_REST
    post = world.limits[LONGEST_POST] - _ROOM_FOR_THE_REST
    for_text = {"post": post, "line": line}
    for_word = {"name": LONGEST_NAME - 2, "line": line}
    found = {CHAT: [_fixed("hello"), *_in_text("…", for_text), *_chat(for_text)]}
    for command in world.rules.commands:
        made = _of_command(command, for_word, for_text, ids)
        found[command.label] = list({trial.label: trial for trial in made}.values())
    return found


def _chat(limits: Mapping[str, int]) -> Iterator[Trial]:
    for start in ("/…", "*…", "\u200b…", "mod …", "w …", "Hello.\n…"):
        yield from _with_runs(start, limits)


def _of_command(
    command: Command, for_word: Mapping[str, int], for_text: Mapping[str, int], ids: Sequence[int]
) -> Iterator[Trial]:
    """The example's words are valid in the full room, so the one hostile word gets past them."""
    signature, name = command.signature, command.name
    words = _WORDS.findall(_EXAMPLES.get(name, command.example).removeprefix(name))
    body = f"\n{bodies.small(name)}" if signature.takes_body else ""
    parameters = [each for each in signature.in_order if each.argument.kind != "body"]
    takes_text = any(each.argument.rest and each.argument.kind != "password" for each in parameters)

    def shape(*parts: str) -> str:
        return " ".join([name, *parts]) + body

    yield _fixed(shape(*words))
    yield _fixed(shape())
    last = len(parameters) - 1
    places = {*range(len(parameters))}
    if takes_text or signature.more_words:
        places |= {0, max(0, len(words) - 1), len(words)}
    for place in sorted(places):
        option = _OPTION.match("".join(words[place : place + 1]))
        slot = shape(*words[:place], f"{option[0] if option else ''}…", *words[place + 1 :])
        is_text = takes_text and place >= min(last, len(words))
        argument = parameters[min(place, last)].argument if parameters else None
        yield from _with_plain_words(slot, argument)
        yield from _in_text(slot, for_text) if is_text else _with_runs(slot, for_word)
    choices = [shape(*words), *(shape(c) for each in parameters for c in each.argument.choices)]
    for key, option_parameter in signature.options.items():
        others = [word for word in words if not word.startswith(f"{key}=")]
        slot, kind = shape(*others, f"{key}=…"), option_parameter.argument.kind
        yield from _with_plain_words(slot, option_parameter.argument)
        yield from _with_runs(slot, for_word)
        if kind == "dice":
            yield from _with_dice(slot)
        if kind == "id":
            yield from (_fixed(f"{start} {key}={id}") for start in choices for id in ids)
            yield from (_fixed(shape("200", f"{key}={id}")) for id in ids)
    if signature.more_words or signature.more_options:
        for word in ("w{}", "s{}=1", "\ufdfa" * 400 + "{}", "\ufdfa" * 400 + "{}=1"):
            many = partial(_many_words, shape(*words), word)
            yield Trial(f"{shape(*words)} ‹many × {word[-5:]}›", many, MOST_WORDS - len(words))
    if signature.takes_body:
        opening = " ".join([name, *words])
        for label, make, limit in bodies.hostile(for_text):
            yield Trial(f"{opening} ⏎‹{label}›", partial(_filled, f"{opening}\n…", make), limit)


def _with_plain_words(slot: str, argument: Argument | None) -> Iterator[Trial]:
    """Short words can be dear too: the most that may be asked for, and names that just miss."""
    words = NUMBERS if argument and argument.kind == "number" else NAMES
    for word in (argument and argument.choices) or words:
        yield _fixed(slot.replace("…", word))


def _in_text(slot: str, limits: Mapping[str, int]) -> Iterator[Trial]:
    yield from _with_runs(slot, limits)
    yield from _with_dice(slot)
    yield from _with_dice(slot.replace("…", "/roll …" if "/" in slot[1:] else "[[…]]"))


def _with_runs(slot: str, limits: Mapping[str, int]) -> Iterator[Trial]:
    for what, limit in limits.items():
        for label, run in RUNS.items():
            if what == "name" and label not in ("letters", "marks", "ligatures"):
                continue
            make = partial(in_bytes, run) if what == "line" else run
            shown = slot.partition("\n")[0] if "…" in slot.partition("\n")[0] else slot
            shown = shown.replace("…", f"‹{label}, a {what}'s worth›")
            yield Trial(shown.replace("\n", "⏎"), partial(_filled, slot, make), limit)


def _with_dice(slot: str) -> Iterator[Trial]:
    for label, dice in DICE.items():
        shown = slot.partition("\n")[0].replace("…", f"‹{label}›")
        yield Trial(shown, partial(_filled, slot, dice), MAX_DICE)


def _filled(slot: str, make: Maker, size: int) -> str:
    return slot.replace("…", make(size))


def _many_words(start: str, word: str, count: int) -> str:
    return " ".join([start, *map(word.format, range(count))])


def _fixed(line: str) -> Trial:
    return Trial(line.partition("\n")[0], lambda _: line)
