"""Holds back text that was meant as a secret command. docs/running/leaks.md has the rule."""

import re
from itertools import islice

from mcm.core.engine.commands import Command
from mcm.core.engine.rulebook import Rulebook
from mcm.core.engine.shapes import LOOKED_AT, Prefix, Shape
from mcm.core.engine.turn import Turn
from mcm.core.social.everyday_words import NEAR_MISSES, is_common
from mcm.core.social.slip_or_talk import Judge

MOST_EMBEDDED = 200
LONGEST_GUARDED = 10_000

_EMBEDDED = re.compile(r"(?:(?<![*\d])\*|(?<![^\s.!?,…])/)(?=[^\W\d])")
_WEBHOOK = re.compile(
    r"""/api/(?:v\d+/)?webhooks/\d+/\w
    | (?<![\w.])ntfy\.[\w.:-]{1,80}/[\w-]
    | (?:^[\W\d]{0,6}\w?|[ ]/)(?:notify(?:[ ]+\w{2,7})?|n\w{3,7}[ ]+(?:add?|push|remove))
      [ ]+<?(?:https?:|\w+\.[\w.:-]{1,80})/""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_SECRET_PART = re.compile(r"^[ \t]*:::[ \t]*secret\b", re.IGNORECASE | re.MULTILINE)
_TEACHING = re.compile(r"(?i)\b(?:type|use|using|try|send|do|with|like|can|a|the|or|is) $")


def guard_post(turn: Turn, text: str) -> None:
    """For words that others will read as talk: every line is judged."""
    shapes, may_embed = turn.world.rules.shapes, "*" in text or "/" in text
    if not (may_embed or "\n" in text) and shapes.opens_plainly(text):
        return  # Most posts.
    opening, _, body = text.partition("\n")
    if body and (command := missed_paste(turn.world.rules, opening, is_chat=True)):
        turn.hold_back(
            f"a line of that looks like {command.name}, and others would read what follows it. "
            f"If you meant the command, start with {command.usage}."
        )
    if _SECRET_PART.search(body):
        turn.hold_back("that holds a :::secret part, which only a handout keeps from its readers.")
    judge = Judge(turn)
    for line in dict.fromkeys(text.split("\n")):
        for shape in shapes.of(line, closed_by=text):
            _hold_if_slip(judge, shape)
    if may_embed:
        _guard_embedded(judge, text)
        _guard_webhooks(turn, text)


def guard_arguments(turn: Turn, typed: str, *, is_file: bool) -> None:
    """For any command's words. In a file, only a whole command, prefix and all, is out of place."""
    if "\n" in typed and not is_file:
        guard_post(turn, typed.partition("\n")[2][:LONGEST_GUARDED])
    if "*" in typed or "\n" in typed:
        _guard_embedded(Judge(turn), typed)
    if "/" in typed and not is_file:
        _guard_webhooks(turn, typed)


def _guard_webhooks(turn: Turn, text: str) -> None:
    if _WEBHOOK.search(text):
        turn.hold_back(
            "that looks like the URL of a webhook or an ntfy topic, which whoever reads it can "
            "use. To get notices there, send /notify add URL."
        )


def _guard_embedded(judge: Judge, text: str) -> None:
    for found in islice(_EMBEDDED.finditer(text, 1), MOST_EMBEDDED):
        start = found.start()
        before = text[max(0, start - 8) : start] if found[0] == "/" else ""
        line = text[start : start + LOOKED_AT].partition("\n")[0]
        for shape in judge.turn.world.rules.shapes.of(line, closed_by=text):
            if shape.prefix is Prefix.KEY and not _is_only_named(shape.command, before):
                _hold_if_slip(judge, shape)


def _is_only_named(command: Command, before: str) -> bool:
    """Within a sentence, as in `I used /gmroll 1d20` and `type /w bob and your message`."""
    if command.takes_password or not before.rstrip(" ")[-1:].isalnum():
        return False
    is_addressed = any(each.argument.kind == "member" for each in command.signature.in_order)
    return not is_addressed or _TEACHING.search(before) is not None


def _hold_if_slip(judge: Judge, shape: Shape) -> None:
    turn = judge.turn
    here = turn.world.rules.book_of(turn).reached.get(shape.command)
    # Another game's word is only a word here, unless a sign shows that a command was meant.
    if (here or shape.prefix is Prefix.KEY) and judge.is_slip(shape):
        command = here or shape.command
        turn.hold_back(
            f"a line of that looks like {command.name}, and others would read it. "
            f"If you meant the command, send it by itself: {command.usage}."
        )


def missed_paste(rules: Rulebook, line: str, *, is_chat: bool) -> Command | None:
    """The command with a secret body that this line was probably meant as, though it is not one.

    It may be any game's, since a paste is collected before the room's game is known.
    """
    if "\n" in line:
        return None
    for shape in rules.shapes.of(line):
        if not (shape.command.secret and shape.command.signature.takes_body):
            continue
        if not is_chat:
            return shape.command
        # `paste alice` is a slip, but `paste it here` is talk.
        fit = None if shape.typed_name.lower() in NEAR_MISSES else shape.fit()
        if fit and (fit.names or " " in shape.name) and not any(map(is_common, fit.names)):
            return shape.command
    return None if is_chat else _with_words_astray(rules, line)


def _with_words_astray(rules: Rulebook, line: str) -> Command | None:
    """As in `*add table plot`, or `*table plot hidden`."""
    words = re.findall(r"\w+", line[:LOOKED_AT].lower())[:4]
    is_like_another = any(" " in shape.name for shape in rules.shapes.of(line))
    for command in rules.commands:
        if command.secret and command.signature.takes_body and " " in command.name:
            noun, verb = command.name[1:].split()
            choices = {each for p in command.signature.in_order for each in p.argument.choices}
            if noun in words[:2] and {verb, *choices} & set(words):
                return command
            # Any words may be a title, so `/handout write The plot` may be about to paste.
            is_titled = command.signature.takes_title
            if is_titled and words[1:] and words[0].startswith(noun) and not is_like_another:
                return command
    return None
