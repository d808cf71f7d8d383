"""Lists with no numbers before their entries: one a line, equally likely or by weight."""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise, zip_longest

from mcm.personalities.tables.dice import DIE, dice_in, dice_or_none, die_in
from mcm.personalities.tables.shapes.found import Choices, Found, Offer, Rank, Row, no_columns
from mcm.personalities.tables.shapes.headings import role_of, words_of
from mcm.personalities.tables.shapes.keys import KEY, follows, makes_a_whole, span_of, starts
from mcm.personalities.tables.shapes.lines import NOTE, WEIGHTED, Line, stands_out
from mcm.personalities.tables.shapes.markup import plain
from mcm.personalities.tables.shapes.strangers import cautions_about, check_is_a_list, leaks_in
from mcm.plugin import quoted

_SHARE = r"(?P<key>[0-9]{1,3}(?:[.,][0-9]{1,4})?) ?%"
_SHARES = (
    re.compile(rf"\(?{_SHARE}\)?(?: ?[-–—:])? (?P<text>.+)"),
    re.compile(rf"(?P<text>.+) \(?{_SHARE}\)?"),
)
_RANGE_LAST = re.compile(rf"(?P<text>.+?[^\d\s–—-]) (?:[-–—] )?\(?(?P<key>{KEY})\)?")
_POWER = re.compile(r"(?P<text>.+)\^(?P<key>[0-9.]{1,8})")
_OF_A_TITLE = {"table", "tables", "list", "random", "chart", "generator"}
_KIND = re.compile(
    r"(?:name|monster|creature|encounter|event|item|thing|effect|treasure|trinket|rumou?r|trait"
    r"|quirk|place|location|npc|hook|idea|weather|loot|animal|weapon|colou?r|job|occupation"
    r"|profession|race|class|terrain|mood|smell|sound|type|reaction|motive|goal|spell)s?"
)
_CONTENTS = {"nothing", "empty", "treasure", "trap", "monster", "special", "event", "encounter"}
_COUNTED = re.compile(r"([0-9]{1,4}) [^\W\d]")


def looks_like_a_list(lines: list[Line]) -> bool:
    """As against the title and the prose that come with a table."""
    short = [e for e in lines if not e.level and len(e.text) < 60 and e.text[-1:] not in ".:!?"]
    return sum(line.is_bulleted for line in lines) > 1 or len(short) > max(3, len(lines) / 2)


def title_of(head: Line | None, above: list[Line]) -> str:
    """The words beside the dice, or else the nearest line above that could be a title."""
    own = DIE.sub("", head.words, count=1).replace("()", "").strip(" :-–|[]") if head else ""
    if role_of(own) in ("faces", "text"):
        own = ""
    titles = [
        line for line in above[-5:] if line.level or (len(line.text) < 80 and line.text[-1] != ".")
    ]
    return own or (titles[-1].words.rstrip(":") if titles else "")


def listed_offers(body: list[Line], head: Line | None, above: list[Line]) -> list[Offer]:
    entries = [line for line in body if not line.level]
    dice = dice_in(head.words) if head else None
    groups = [([], entries)] if dice and len(dice.faces) == len(entries) else _groups(body)
    has_prose = head is not None or sum(line.is_bulleted for line in entries) > 1
    offers = []
    for place, (titles, lines) in enumerate(groups):
        own = head if place == 0 else None
        if own or not has_prose or len(groups) == 1 or looks_like_a_list(lines):
            title = title_of(own, [*above, *titles] if place == 0 else titles)
            is_prose = len(lines) < 5 and any(". " in e.text or len(e.text) > 40 for e in lines)
            fits = dice is not None and len(dice.faces) == len(lines)
            rank = Rank.ROLLED if own and (fits or not is_prose) else Rank.LIST
            offers.append(Offer(title, lines[0].number, rank, partial(_read, lines, own, titles)))
    return offers


def _groups(body: list[Line]) -> list[tuple[list[Line], list[Line]]]:
    """Each list, after its titles and comments. A single # is a comment, but in Markdown."""
    entries = [line for line in body if not line.level]
    is_typed = any(WEIGHTED.fullmatch(line.text) for line in entries)
    has_bullets = sum(line.is_bulleted for line in entries) > 1
    bold_is_rare = 2 * sum(line.is_bold for line in entries) <= len(entries)
    groups: list[tuple[list[Line], list[Line]]] = [([], [])]
    for line, below, third in zip_longest(body, body[1:], body[2:]):
        if line.level or not below or line.is_bulleted or WEIGHTED.fullmatch(line.text):
            is_title = line.level > (0 if has_bullets else 1)
        else:
            is_a_block = not third or third.indent or third.after_gap
            is_set_off = below.is_bulleted or (below.indent > line.indent == 0 and is_a_block)
            is_marked = line.text[:80].endswith(":") or (line.is_bold and bold_is_rare)
            is_title = line.after_gap and (is_set_off or is_marked) and not NOTE.match(below.text)
        if is_title and groups[-1][1] and not is_typed:
            groups.append(([], []))
        is_entry = not line.level and (not is_title or bool(groups[-1][1]))
        groups[-1][is_entry].append(line)
    return [each for each in groups if each[1]]


def _read(lines: list[Line], head: Line | None, titles: list[Line], choices: Choices) -> Found:
    no_columns(choices)
    found = Found("weight", [], heading=True)
    written = [each for each in (head, *titles) if each and not each.level]
    if choices.heading is False:
        lines, head, found.heading = [*written, *lines], None, False
    elif not written:
        found.heading = choices.heading or (len(lines) > 1 and _is_heading(lines, found))
        written, lines = lines[: found.heading], lines[found.heading :]
    elif choices.heading is None and head and _may_be_an_entry(head, lines):
        found.doubts.append(_ask(found, head, "a heading", "an entry, add heading=no"))
    if found.heading and written and not head and choices.heading is None:
        found.remarks.append(found.at(written[-1].number, "It is taken for a heading."))
    if within := [each for each in titles if lines and each.number > lines[0].number]:
        found.remarks.append(
            found.at(within[0].number, "A line with # is a comment, and starts no new table.")
        )
    gaps = [line for line in lines[1:] if line.after_gap]
    if gaps and 2 * len(gaps) < len(lines):
        found.remarks.append(found.at(gaps[0].number, "A blank line starts no new table."))
    check_is_a_list([*titles, *lines])
    entries = _entries(lines, found)
    if any(WEIGHTED.fullmatch(row.text) for row in entries):
        found.rows = [_weighed(row) for row in entries]
    else:
        found.rows = _keyed(entries, found) or _equal(entries, head, found)
        found.rows = [_plain(row) for row in found.rows]
        found.doubts += leaks_in(lines)
        found.cautions += cautions_about(lines)
    if head and DIE.fullmatch(head.words) and found.keys == "weight":
        found.keys, found.die = "faces", head.words
        found.rows = [Row(r.line, "", *plain(r.text)) for r in entries]
    return found


def _ask(found: Found, line: Line, taken: str, otherwise: str) -> str:
    return found.at(
        line.number, f"{quoted(line.words)} is taken for {taken}. If it is {otherwise}."
    )


def _may_be_an_entry(head: Line, lines: list[Line]) -> bool:
    if stands_out(head, lines[0]) or DIE.fullmatch(head.words):
        return False
    is_counted = re.match(r"[0-9]+[dD][0-9]+ ", head.words) is not None
    return is_counted or any(DIE.match(line.words) for line in lines)


def _is_heading(lines: list[Line], found: Found) -> bool:
    first, rest = lines[0], lines[1:]
    if WEIGHTED.fullmatch(first.text) or first.is_bulleted:
        return False
    # A list of what a room holds has Encounter or Item for an entry.
    is_one_of_a_kind = any(line.words.lower() in _CONTENTS for line in rest[:20])
    if role_of(first.words) == "text" or (role_of(first.words) == "thing" and not is_one_of_a_kind):
        return True
    counted = _COUNTED.match(first.words)
    is_apart = rest[0].after_gap and len(rest) > 1 and not any(e.after_gap for e in rest[1:])
    is_called = not _OF_A_TITLE.isdisjoint(words_of(first.words)[:1] + words_of(first.words)[-1:])
    if (counted and int(counted[1]) == len(rest) > 9) or (is_apart and is_called):
        return True

    def alone(test: Callable[[str], bool]) -> bool:
        return len(rest) > 2 and test(first.words) and not any(test(e.words) for e in rest)

    signs = (
        is_apart,
        role_of(first.words) in ("faces", "weight"),
        is_called and first.words.istitle(),
        alone(lambda words: any(map(_KIND.fullmatch, words_of(words)[-1:]))),
        alone(lambda words: words.endswith("s") and not words.endswith(("ss", "us"))),
        alone(str.isupper),
        alone(lambda words: not words.endswith((".", "!", "?"))),
        alone(lambda words: not words[:1].islower() and not words[:1].isdigit()),
        alone(lambda words: not words[:1].isupper() and words.replace("_", "").isalpha()),
        alone(lambda words: len(words.split()) == 1) and min(len(e.text) for e in rest) > 15,
    )
    if any(signs):
        found.cautions.append(_ask(found, first, "an entry", "a heading, add heading=yes"))
    return False


def _entries(lines: list[Line], found: Found) -> list[Row]:
    """Where entries have bullets, the lines between belong to them, and those around do not."""
    top = min((line.indent for line in lines if line.is_bulleted), default=0)
    heads = [n for n, line in enumerate(lines) if line.is_bulleted and line.indent <= top + 1]
    is_typed = any(WEIGHTED.fullmatch(line.text) for line in lines)
    has_bullets = len(heads) > 1 and not is_typed
    entries: list[tuple[Line, list[str], list[str]]] = []
    joined, loose = [], []
    for at, line in enumerate(lines):
        note = NOTE.fullmatch(line.text)
        is_under = bool(entries) and line.indent > entries[-1][0].indent
        if note and entries and (is_under or has_bullets or is_typed):
            entries[-1][2].append(note[1])
        elif not has_bullets or (line.is_bulleted and line.indent <= top + 1):
            entries.append((line, [line.text if has_bullets else line.text.rstrip(",;")], []))
        elif entries and (is_under or (at < heads[-1] and not line.after_gap)):
            entries[-1][1].append(line.text)
            joined += [line] * (line.is_bulleted or not line.text[:1].islower())
        else:
            loose.append(line)
    if joined:
        found.doubts.append(
            _ask(
                found,
                joined[0],
                "part of the entry above",
                "one itself, give it a bullet like that one's",
            )
        )
    if loose:
        found.doubts.append(
            _ask(found, loose[0], "prose, and left out", "an entry, give it a bullet")
        )
    return [
        Row(line.number, "1", " ".join(text), "; ".join(notes)) for line, text, notes in entries
    ]


def _plain(row: Row) -> Row:
    text, secret = plain(row.text)
    return Row(row.line, row.key, text, "; ".join(filter(None, (secret, row.note))))


def _weighed(row: Row) -> Row:
    match = WEIGHTED.fullmatch(row.text)
    return _plain(Row(row.line, match[1], match[2], row.note) if match else row)


def _matched(pattern: re.Pattern[str], entries: list[Row]) -> list[Row]:
    """All of them split by the pattern, or none."""
    rows = []
    for row in entries:
        if len(row.text) > 300 or not (match := pattern.fullmatch(row.text)):
            return []
        rows.append(Row(row.line, match["key"], match["text"].rstrip(" :-–—"), row.note))
    return rows


def _keyed(entries: list[Row], found: Found) -> list[Row]:
    """Percentages that make a whole, or ranges that stand after the text."""
    for pattern in _SHARES if entries[1:] else ():
        if rows := _matched(pattern, entries):
            if makes_a_whole(sum(float(row.key.replace(",", ".")) for row in rows)):
                return rows
            found.cautions.append(
                "The percentages don't add up to 100, so they are taken for text."
            )
    rows = _matched(_RANGE_LAST, entries)
    spans = [span for row in rows if (span := span_of(row.key))]
    joints = sum(follows(*pair) for pair in pairwise(spans))
    if any(low < high for low, high in spans) and starts(spans[0]) and 2 * joints >= len(spans):
        found.keys = "faces"
        return rows
    if any(_POWER.fullmatch(row.text[-20:]) for row in entries):
        found.cautions.append(
            "An entry ends like ^2, which is taken for text. A weight is written 2x Rats."
        )
    return []


def _equal(entries: list[Row], head: Line | None, found: Found) -> list[Row]:
    written = die_in(head.words) if head else ""
    dice = dice_or_none(written)
    if (
        dice
        and len(entries) == 1
        and len(parts := re.split("[,;] ", entries[0].text)) == len(dice.faces)
    ):
        entries = [Row(entries[0].line, "1", each) for each in parts]
    if dice and len(dice.faces) == len(entries):
        found.keys, found.die = "faces", written
        return [Row(row.line, "", row.text, row.note) for row in entries]
    if head and written and not DIE.fullmatch(head.words):
        found.doubt_the_count(head.number, written, len(entries))
    return entries
