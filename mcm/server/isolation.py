"""Lets a panel, or a plug-in's hook that only adds something, fail without failing the line.

Hooks that decide a roll, a speaker or whether a command runs are left alone: going on without
one could give a wrong result or publish a secret, so there the line fails and changes nothing.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from mcm.core.engine import hooks
from mcm.core.engine.panels import PerMember
from mcm.core.engine.rulebook import Rulebook
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Data, Event
from mcm.core.model.members import Member
from mcm.dice import DiceError
from mcm.hub.faults import log_fault

Function = Callable[..., Any]


def _checked(type: Any) -> Function:
    """Raises unless a value is of this type once it is sent or stored."""
    decode = msgspec.json.Decoder(type).decode
    return lambda value: decode(msgspec.json.encode(value))


_events, _data, _lines, _words = map(_checked, (list[Event], Data, list[str], str | None))

_anything = _checked(Any)


def _reminders(lines: Iterable[str]) -> list[str]:
    return [each if isinstance(each, hooks.Due) else _lines([each])[0] for each in lines]


# By each hook's name: how its answer is taken, and what stands in for it after a failure.
_ADDING: dict[str, tuple[Function, object]] = {
    hooks.REMINDERS.name: (_reminders, ()),
    hooks.NAMED.name: (lambda ids: _lines(list(ids)), ()),
    hooks.NAME_HINTS.name: (_words, None),
    hooks.DICE_NAMES.name: (_words, None),
    hooks.DICE_HINTS.name: (_words, None),
    hooks.TAGS.name: (lambda tags: [replace(tag) for tag in tags], ()),
}
_NO_ANSWER: tuple[Function, object] = (lambda _: None, None)


def isolate(rules: Rulebook) -> None:
    """Built-in hooks stay as they are, since some are on the way of every line of chat."""
    for hook, given in rules.by_hook.items():
        if how := _NO_ANSWER if hook.only_tells else _ADDING.get(hook.name):
            name = f"hook {hook.name}"
            given[:] = [each if _is_built_in(each) else _alone(name, each, *how) for each in given]
    rules.by_hook[hooks.PANELS] = [
        replace(
            panel,
            for_players=_panel(panel.name, panel.for_players),
            for_leaders=_panel(panel.name, panel.for_leaders),
        )
        for panel in rules.provided(hooks.PANELS)
    ]


def _is_built_in(function: Function) -> bool:
    return getattr(function, "__module__", "").startswith("mcm.")


def _panel(name: str, build: Function | None) -> Function | None:
    if build is None:
        return None
    take = (lambda data: data) if _is_built_in(build) else _panel_data
    return _alone(f"panel {name}", build, take, None, may_refuse=False)


def _panel_data(data: Data) -> Data:
    """A field for each member is worked out later, and is null if that fails."""
    own = {name: each for name, each in data.items() if isinstance(each, PerMember)}
    checked: Data = _data({name: each for name, each in data.items() if name not in own})
    return {**checked, **{name: PerMember(partial(_or_null, each)) for name, each in own.items()}}


def _or_null(field: PerMember, member: Member) -> object:
    try:
        return _anything(field.value(member))
    except Exception as fault:
        log_fault(fault, "in a panel's field, which was left out, ")
        return None


def _alone(
    name: str, function: Function, take: Function, instead: object, may_refuse: bool = True
) -> Function:
    return lambda turn, *more: run_alone(
        name, turn, lambda: take(function(turn, *more)), instead, may_refuse
    )


def run_alone(
    name: str, turn: Turn, work: Callable[[], object], instead: object, may_refuse: bool
) -> object:
    go_back, response = turn.savepoint(), turn.response
    events, rewrites, outcomes = len(turn.events), turn.rewrites, len(turn.outcomes)
    try:
        answer = work()
        _events(turn.events[events:])
    except Exception as fault:
        if may_refuse and isinstance(fault, Refusal | DiceError):
            raise
        log_fault(fault, f"in the {name}, which was left out, ")
        go_back()
        del turn.events[events:], turn.outcomes[outcomes:]
        turn.response, turn.rewrites = response, rewrites
        return instead
    return answer
