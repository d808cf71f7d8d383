"""Reads a command's parameters from its function, and binds typed words to them."""

import inspect
import re
import types
import typing
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar

from mcm.core.engine.arguments import BODY, BY_TYPE, Argument, one_of
from mcm.core.engine.naming import length_of_name
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.text import quoted

MOST_WORDS = 200

T = TypeVar("T")

_WORD = re.compile(
    r"""\s*(?: (?P<option>[^\W\d][\w.-]*)= )?
        (?: ["“„](?P<quoted>[^"“”\n]*)["”“](?=\s|$) | (?P<bare>\S*) )""",
    re.VERBOSE,
)
_LOOSE_OPTION = re.compile(
    r"""["“„][^"“”\n]*["”“]
    | (?:[,;][ ]|(?<!\S)) (?P<option>[^\W\d][\w.-]{0,40}) (?:[ ]=[ ]?|=[ ]|=) (?![^\s=]{0,41}=)""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Parameter:
    name: str
    argument: Argument
    optional: bool
    default: object

    @property
    def label(self) -> str:
        return "|".join(self.argument.choices) or self.name.upper()

    def read(self, turn: Turn, word: str) -> object:
        return self._blamed(self.argument.convert, turn, word)

    def span(self, turn: Turn, rest: str) -> int:
        """0 if the value is one word, as most are."""
        return self._blamed(self.argument.span, turn, rest) if self.argument.span else 0

    def _blamed(self, step: Callable[[Turn, str], T], turn: Turn, typed: str) -> T:
        try:
            return step(turn, typed)
        except Refusal as refusal:
            refusal.argument = refusal.argument or self.name.rstrip("_")
            raise


class Signature:
    """Plain parameters take words in order, keyword-only ones take `name=value`.

    `*words` takes the remaining words and `**options` any other `name=value`. An optional
    parameter is passed over when a word does not suit it but suits a later one.
    """

    def __init__(self, function: Callable[..., object], handed: int) -> None:
        """The first `handed` parameters, such as the turn, are not typed."""
        self.in_order: list[Parameter] = []
        self.options: dict[str, Parameter] = {}
        self.more_words: Parameter | None = None
        self.more_options: Parameter | None = None
        hints = typing.get_type_hints(function, include_extras=True)
        declared = list(inspect.signature(function).parameters.values())
        self._taken_names = {parameter.name for parameter in declared}
        for each in declared[handed:]:
            argument, may_be_none = _argument_for(hints.get(each.name, str))
            has_default = each.default is not each.empty
            default = each.default if has_default else None
            parameter = Parameter(each.name, argument, has_default or may_be_none, default)
            if each.kind is each.KEYWORD_ONLY:
                self.options[each.name.rstrip("_")] = parameter
            elif each.kind is each.VAR_POSITIONAL:
                self.more_words = parameter
            elif each.kind is each.VAR_KEYWORD:
                self.more_options = parameter
            else:
                self.in_order.append(parameter)
        self.takes_body = any(parameter.argument is BODY for parameter in self.in_order)
        self.takes_title = any(each.argument.kind == "title" for each in self.in_order)
        """A title is a name that may run to any words, with no quotes."""
        self._has_free_text = any(
            each.argument.rest and each.argument is not BODY for each in self.in_order
        )
        self._when_bare: tuple[list[object], dict[str, object]] | None = None
        """The arguments if nothing is typed, where nothing need be."""
        if all(each.optional for each in (*self.in_order, *self.options.values())):
            defaults = {each.name: each.default for each in self.options.values()}
            self._when_bare = [each.default for each in self.in_order], defaults

    def usage(self) -> str:
        shown = [(each.label, each.optional) for each in self.in_order if each.argument is not BODY]
        if self.more_words:
            shown.append((f"{self.more_words.label}…", True))
        for name, each in self.options.items():
            value = {"number": "N", "id": "ID"}.get(each.argument.kind, each.label)
            shown.append((f"{name}={value}", each.optional))
        if self.more_options:
            shown.append((f"{self.more_options.label}=VALUE…", True))
        return " ".join(f"[{label}]" if optional else label for label, optional in shown)

    def bind(self, turn: Turn, typed: str) -> tuple[list[object], dict[str, object]]:
        """Turn what follows the command's name into its function's arguments, or refuse."""
        if not typed and self._when_bare:
            return [*self._when_bare[0]], {**self._when_bare[1]}
        values: dict[str, object] = {}
        if self.takes_body:
            typed, _, body = typed.partition("\n")
            if body.strip():
                values = {each.name: body for each in self.in_order if each.argument is BODY}
        unfilled = [each for each in self.in_order if each.argument is not BODY]
        more: list[object] = []
        options: dict[str, object] = {}
        typed = typed.strip()
        if "=" in typed and not self._has_free_text:
            # Each word has at most an option and a quote, and more words than that are refused.
            typed = _LOOSE_OPTION.sub(self._tightened, typed, count=2 * MOST_WORDS)
        while typed:
            if len(more) + len(options) >= MOST_WORDS:
                raise Refusal(f"A command takes at most {MOST_WORDS} words.", "too_large")
            match = _WORD.match(typed)
            assert match is not None
            word = match["bare"] if match["quoted"] is None else match["quoted"]
            rest, typed = typed, typed[match.end() :].lstrip()
            name = (match["option"] or "").lower()
            takes_rest = bool(unfilled) and unfilled[0].argument.rest
            if name in self.options or (
                name and (self.options or self.more_options) and not takes_rest
            ):
                value = rest[match.end("option") + 1 :]
                option = self.options.get(name) or self.more_options
                if word and option and match["quoted"] is None:
                    end = option.span(turn, value) or len(word)
                    word, typed = value[:end].strip(), value[end:].lstrip()
                self._set_option(turn, options, name, word)
                continue
            if name:
                word = match[0].strip()
            elif unfilled and (length := _length_of_value(turn, unfilled[0], rest)):
                word, typed = rest[:length].strip(), rest[length:].lstrip()
            if self._fill(turn, unfilled, values, word, rest, more):
                break
        for each in self.in_order:
            if each.name not in values and not each.optional:
                missing = "The text" if each.argument is BODY else each.label
                raise Refusal(f"{missing} is missing.", argument=each.name)
        for name, each in self.options.items():
            if each.name not in options and not each.optional:
                raise Refusal(f"{name}= is missing.", argument=name)
            options.setdefault(each.name, each.default)
        return [values.get(each.name, each.default) for each in self.in_order] + more, options

    def _tightened(self, found: re.Match[str]) -> str:
        """`hp = 3, ac = 5` as `hp=3 ac=5`. In `/hp alice =12` the name is no option."""
        name = found["option"]
        if name and (self.more_options or name.lower() in self.options):
            return f"{' ' * (found[0][0] in ',;')}{name}="
        return found[0]

    def _set_option(self, turn: Turn, options: dict[str, object], name: str, word: str) -> None:
        parameter = self.options.get(name)
        key = parameter.name if parameter else name
        if parameter is None and name not in self._taken_names:
            parameter = self.more_options
        if parameter is None:
            raise Refusal(f"There is no option {quoted(name)} here.")
        if key in options:
            raise Refusal(f"{name}= is given twice.")
        options[key] = parameter.read(turn, word)

    def _fill(
        self,
        turn: Turn,
        unfilled: list[Parameter],
        values: dict[str, object],
        word: str,
        rest: str,
        more: list[object],
    ) -> bool:
        """Give the word to the first parameter that it suits. True if that took the whole rest."""
        refusal = None
        while unfilled:
            parameter = unfilled.pop(0)
            argument = parameter.argument
            try:
                values[parameter.name] = parameter.read(turn, rest if argument.rest else word)
            except Refusal as unsuitable:
                if not parameter.optional:
                    raise
                refusal = refusal or unsuitable
            else:
                return argument.rest
        if self.more_words is None:
            raise refusal or Refusal("That is more than this command takes.")
        more.append(self.more_words.read(turn, word))
        return False


def _length_of_value(turn: Turn, parameter: Parameter, rest: str) -> int | None:
    if parameter.argument.kind == "member" and parameter.argument.span is None:
        return length_of_name(turn, rest)
    return parameter.span(turn, rest)


def _argument_for(hint: Any) -> tuple[Argument, bool]:
    """The argument kind that an annotation asks for, and whether it allows None."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (typing.Union, types.UnionType) and len(parts) == 2 and type(None) in parts:
        return _argument_for(parts[parts[0] is type(None)])[0], True
    if origin is Annotated and isinstance(parts[-1], Argument):
        return parts[-1], False
    if origin is Literal:
        return one_of(*parts), False
    if hint not in BY_TYPE:
        raise TypeError(f"a command can't take {hint!r}; annotate it with an Argument")
    return BY_TYPE[hint], False
