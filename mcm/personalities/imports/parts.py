"""The actions, counters and spellcasting ability of MCM's own JSON export."""

from msgspec import DecodeError, Struct
from msgspec.json import decode

from mcm.personalities.actions.state import LONGEST_NAME, LONGEST_TEXT, MOST_ACTIONS
from mcm.personalities.characters.stats import TITLES, as_id
from mcm.personalities.counters.state import LARGEST, MOST_COUNTERS
from mcm.personalities.creatures import Action, Counter, counter_key, read_action
from mcm.personalities.homesheets.sheet import action_name
from mcm.personalities.imports.blaming import blaming
from mcm.personalities.imports.state import ImportedCharacter
from mcm.plugin import Refusal, Turn, clean, quoted


class _Written(Struct):
    name: str
    notation: str


def is_a_part(key: str, cell: str) -> bool:
    """Under these headings, a roster may as well have words or a number."""
    if key == "casting":
        return as_id(cell[:20]) in TITLES
    return key in ("actions", "counters") and cell.startswith("[{")


def read_part(turn: Turn, entry: ImportedCharacter, key: str, cell: str) -> None:
    try:
        if key == "casting":
            entry.fields[key] = as_id(cell)
        elif key == "actions":
            written = decode(cell, type=list[_Written], strict=False)
            turn.check_limit(MOST_ACTIONS, len(written), "Take some out of the file.")
            entry.actions = tuple({counter_key(e.name): _action(turn, e) for e in written}.values())
        else:
            counters = decode(cell, type=list[Counter], strict=False)
            turn.check_limit(MOST_COUNTERS, len(counters), "Take some out of the file.")
            entry.counters = tuple(
                {counter_key(e.name): _counter(turn, e) for e in counters}.values()
            )
    except (DecodeError, UnicodeError, RecursionError):
        raise Refusal(f"Its {key} are not as *characters export json writes them.") from None


def _action(turn: Turn, written: _Written) -> Action:
    with blaming(_checked(turn, written.name)):
        action = read_action(written.name, clean(written.notation))
        turn.check_limit(LONGEST_TEXT, len(action.text), "Shorten it.")
    return action


def _counter(turn: Turn, counter: Counter) -> Counter:
    most = LARGEST if counter.most is None else counter.most
    is_filled = bool(counter.rest or counter.recharge)
    if (
        not (0 <= counter.left <= most and 0 < most <= LARGEST)
        or counter.recharge not in (None, *range(1, 7))
        or (is_filled and counter.most is None)
    ):
        raise Refusal(f"The numbers of the counter {quoted(clean(counter.name))} don't fit.")
    _checked(turn, counter.name)
    return counter


def _checked(turn: Turn, name: str) -> str:
    turn.check_limit(LONGEST_NAME, len(name), "Shorten it.")
    if not counter_key(name) or action_name(name, len(name)) != name:
        raise Refusal(f"{quoted(clean(name))} can't name an action or a counter.")
    return name
