"""Which posts name whom."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from mcm.core.model.events import Event, Form
from mcm.core.model.members import Member
from mcm.core.model.names import fold_text

# Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean put no space after a name.
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\ud7af]")
TO_ALL = "@all"
TO_LEADERS = "the leaders"
"""Among a whisper's hearers. They read it by their role, so it holds none of their ids."""
_EVERYONE = re.compile(rf"(?<![\w@]){TO_ALL}(?![\w-])")
_WORD = re.compile(rf"{_EVERYONE.pattern}|[\w-]+")


def holds_name(words: str, name: str) -> bool:
    """Whether the name stands in the words as a word of its own, in any letter case."""
    words, name = _folded(words), _folded(name)
    return name in words and bool(_as_a_word(name).search(words))


def words_added(before: str, after: str) -> set[str]:
    """Folded, and with `TO_ALL` as one of them."""
    return set(_WORD.findall(_folded(after))) - set(_WORD.findall(_folded(before)))


def is_mentioned(member: Member, event: Event, form: Form) -> bool:
    """By their own name, a character's or @all. `form` is the post as they see it."""
    body = (form.data or {}).get("body", "")
    return (
        member.id in event.named
        or holds_name(body, member.name)
        or bool(_EVERYONE.search(_folded(body)))
    )


class Mentions:
    """A run of a room's events, read once for any number of members."""

    def __init__(self, events: Iterable[Event]) -> None:
        self._public: list[tuple[Event, str]] = []
        self._by_member: dict[str, list[Event]] = defaultdict(list)
        self._to_leaders: list[Event] = []
        for event in events:
            form = event.everyone or event.theirs or event.leaders
            if form is None or not isinstance(body := (form.data or {}).get("body"), str):
                continue
            if event.everyone:
                self._public.append((event, _folded(body)))
            elif event.leaders:
                self._to_leaders.append(event)
            for member_id in (*event.parties, *event.named):
                self._by_member[member_id].append(event)
        self._all_words = "\n".join(words for _, words in self._public)
        self._to_all = [event for event, words in self._public if _EVERYONE.search(words)]

    def near(self, member: Member) -> list[Event]:
        """The few that may be for the member, oldest first. `call` has the last word."""
        found = [*self._to_all, *self._by_member.get(member.id, ())]
        if member.leader:
            found += self._to_leaders
        name = _folded(member.name)
        if name in self._all_words:
            found += [event for event, words in self._public if name in words]
        return sorted({each.id: each for each in found}.values(), key=lambda event: event.id)


def _folded(text: str) -> str:
    """U+FDFA stays one letter. Spelt out it is 18, for each sign-in to read through."""
    return fold_text(text.replace("\ufdfa", "\ua66e"))


@lru_cache(maxsize=1024)
def _as_a_word(name: str) -> re.Pattern[str]:
    """An apostrophe joins `I'm`, `don't` and `o'clock`, but not `bob's`, `bob'll` or `d'Alice`."""
    edge = "a-z0-9_" if _UNSPACED.match(name) else r"\w"
    starts = rf"(?<![{edge}-])(?:(?<![{edge}]')|(?<=\b[dl]')|(?<=qu'))"
    joined = r"'t\b" if len(name) > 1 else r"'(?!s\b)[a-z]"
    return re.compile(rf"{starts}{re.escape(name)}(?![{edge}]|-\w|{joined})")
