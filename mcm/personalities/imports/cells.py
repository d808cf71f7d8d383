"""One cell of a roster as people write it: a name, a number with more beside it, or a mark."""

import re
from decimal import Decimal

from mcm.personalities.characters.roster import LONGEST_NAME, character_name
from mcm.personalities.characters.stats import TITLES, as_id, label_of, score
from mcm.plugin import Game, Refusal, quoted

EMPTY = ("", "-", "–", "—", "n/a", "na", "#n/a", "null", "none", "nan")
UNKNOWN = ("?", "??", "???", "tbd", "tba", "unknown")

_LONGEST = 200
_AS_ASCII = str.maketrans("０１２３４５６７８９＋（）／－−–", "0123456789+()/---")
_YES = ("yes", "y", "true", "on", "1", "1.0", "x", "✓", "✔")
_NO = ("no", "n", "false", "off", "0", "0.0", "shown")

_DECIMAL = re.compile(r"[-+]?[0-9]{1,9}(?:[.,]00?|(?:[.,][0-9]{1,20})?[eE][-+]?[0-9]{1,2})")
_GROUPED = re.compile(r"[-+]?[0-9]{1,3}(?:[ '’][0-9]{3})+")
_AMBIGUOUS = re.compile(r"[-+]?[0-9]{1,3}(?:[.,][0-9]{3})+")
_NUMBER = re.compile(r"[-+−(]?[0-9][-+0-9.,'’ eE)]*")
_EMPHASIS = re.compile(r"(\*{1,3}|_{1,3}|`|==)(.+?)\1(?!\w)")
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]+)\]\]|\[([^\[\]]+)\]\([^()]*\)")
_TAG = re.compile(r"</?[a-z]{1,6} ?/?>|&nbsp;", re.IGNORECASE)
_ASIDE = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_UNIT = re.compile(r"(?<=\d) ?(?:ft\.?|feet|'|gp|xp|hp|lbs?\.?|%|st|nd|rd|th)$", re.IGNORECASE)
_WITH_MODIFIER = re.compile(
    r"(\d+)(?: ?[(\[] ?[-+]?\d ?[)\]]| ?[(\[] ?[-+]\d\d ?[)\]]|[ /|]+[-+]\d+)"
    r"|(?:[-+]\d+|0) ?\((\d+)\)"
)
_EXCEPTIONAL = re.compile(r"18 ?(?:/ ?(\d\d|100)%?|\((\d\d|100)%?\))")
_OUT_OF = re.compile(r"(-?\d+) ?(?:/|of|out of) ?(\d+)")
_WITH_ASIDE = re.compile(r"([-+]?\d+) ?([(\[].*[)\]])")
_BY_A_LAYOUT = re.compile(r"[-+dD]?[0-9]{1,7}")
_NICKNAME = re.compile(r"[\"“”„«»]")
_NOT_IN_A_NAME = re.compile(
    r"[!?*:;&/\\|+~#@=<>(){}\[\]™©®★☆\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
)


def plain(cell: str) -> str:
    """Without Markdown's emphasis, links and HTML."""
    if len(cell) > _LONGEST:
        return cell
    text = _LINK.sub(lambda link: link[1] or link[2], _TAG.sub(" ", cell))
    return " ".join(_EMPHASIS.sub(r"\2", text).split())


def is_numeric(cell: str) -> bool:
    text = _tidy(cell)
    forms = (_NUMBER, _BY_A_LAYOUT, _WITH_MODIFIER, _OUT_OF, _WITH_ASIDE)
    return len(text) < _LONGEST and any(form.fullmatch(text) for form in forms)


def numbers_in(stat: str, cell: str, game: Game | None = None) -> tuple[dict[str, int], str]:
    """The stats that the cell gives, and what of it is left out."""
    text = _tidy(cell)
    if game and game.layout and _BY_A_LAYOUT.fullmatch(text):
        return {stat: score(stat, text, game)}, ""
    if stat == "str" and (found := _EXCEPTIONAL.fullmatch(text)):
        return {stat: 18, "str_percentile": int(found[1] or found[2]) or 100}, ""
    if stat in TITLES and (found := _WITH_MODIFIER.fullmatch(text)):
        return {stat: score(stat, found[1] or found[2])}, ""
    if stat in ("hp", "max_hp") and (found := _OUT_OF.fullmatch(text)):
        return {"hp": score("hp", found[1]), "max_hp": score("max_hp", found[2])}, ""
    if len(text) < _LONGEST and (found := _WITH_ASIDE.fullmatch(text)):
        return {stat: score(stat, found[1])}, found[2]
    return {stat: _whole(stat, text)}, ""


def packed_stats(heading: str) -> list[str]:
    """`Stats: STR/DEX/CON` and `HP/AC` each name several."""
    words = re.split(r"[/|,:()\[\]]", heading[:_LONGEST])
    stats = [as_id(word) for word in words if word.strip()]
    scores = [stat for word in heading[:_LONGEST].split() if (stat := as_id(word)) in TITLES]
    if len(scores) > 2:
        return scores
    stats = stats[stats[:1] in (["stats"], ["scores"], ["abilities"], ["ability_scores"]) :]
    is_known = all(each in (*TITLES, "hp", "max_hp", "ac", "init", "level") for each in stats)
    return stats if is_known and len(set(stats)) == len(stats) > 1 else []


def unpacked(stats: list[str], cell: str) -> list[tuple[str, str]] | None:
    """By the heading's `stats`, or by the cell's own labels. None if neither tells."""
    text = _tidy(cell[: 2 * _LONGEST])
    labelled = re.findall(r"([^\W\d_]{2,12})[ :=]{0,3}(\d+(?:/\d\d(?![\d/]))?)", text)
    if len(labelled) > 2 and all(as_id(label) in TITLES for label, _ in labelled):
        return [(as_id(label), value) for label, value in labelled]
    values = re.split(r"\s*[/|,;]\s*|\s+", _ASIDE.sub("", text).strip())
    return list(zip(stats, values, strict=True)) if len(values) == len(stats) > 0 else None


def name_in(cell: str, *, keeps_asides: bool = False) -> str:
    """`**Oda** (Fighter)` is `Oda`. What is beyond mending comes back as it is."""
    if is_name(cell) or len(cell) > _LONGEST or cell.startswith("#"):
        return cell
    text = _NICKNAME.sub("", _ASIDE.sub(r" \1 " if keeps_asides else " ", plain(cell)))
    words = _NOT_IN_A_NAME.sub(" ", re.split(r" [–—|/] ", text)[0]).split()
    while words[1:] and not (len(" ".join(words)) <= LONGEST_NAME and is_name(" ".join(words))):
        words.pop()
    name = " ".join(words).rstrip(",")
    return name if is_name(name) else cell


def is_name(words: str) -> bool:
    try:
        return bool(character_name(words))
    except Refusal:
        return False


def mark_in_cell(field: str, cell: str) -> bool | None:
    """Whether a row is hidden, say. None if the cell doesn't tell."""
    word = plain(cell).lower()
    if word in (*_YES, field):
        return True
    if word in _NO or word in EMPTY:
        return False if word in _NO else None
    raise Refusal(f"{field}: {quoted(cell)} is neither yes nor no.")


def _tidy(cell: str) -> str:
    return _UNIT.sub("", plain(cell).translate(_AS_ASCII))


def _whole(stat: str, cell: str) -> int:
    """In any format that a spreadsheet gives a whole number."""
    if _AMBIGUOUS.fullmatch(cell):
        raise Refusal(
            f"{label_of(stat)}: {quoted(cell)} could be thousands or a fraction. "
            "Write a whole number, with no separator."
        )
    if _GROUPED.fullmatch(cell):
        cell = re.sub(r"[ '’]", "", cell)
    elif _DECIMAL.fullmatch(cell) and (number := Decimal(cell.replace(",", "."))) == int(number):
        cell = str(int(number))
    return score(stat, cell)
