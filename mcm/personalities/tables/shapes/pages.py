"""The tables of a Markdown or an HTML page."""

import re
from dataclasses import replace
from html.parser import HTMLParser

from mcm.personalities.spreadsheets import MOST_COLUMNS, Record
from mcm.personalities.tables.shapes.grids import Grid, grids_in
from mcm.personalities.tables.shapes.markup import HIDING, bare
from mcm.plugin import Refusal

_FRONT_MATTER = re.compile(r"---\n(?=[\w-]+:)(?:.*\n){1,60}?---[ \t]*(?:\n|\Z)")
_COMMENT = re.compile(r"(?ms)^ *+(?:<!--.*?(?:-->|\Z)|%%.*?(?:%%|\Z))")
_QUOTE = re.compile(r"^ {0,3}(?:>(?![!=0-9]) ?)++")
_NOT_CONTENT = re.compile(
    r"\^[\w-]+|`dice[^`]*`|(?:```|~~~)[\w-]*|\{\{[\w,:-]*|\}\}|\\page|sep=.|\|\}"
)
_RULE = re.compile(r"[-=:|+ \t]++")
_CELL = re.compile(r"(?:\\.|\[\[[^\[\]]*+\]\]|`[^`|]*+(?:\|[^`| ]*+)?`|[^|])*+")
_BOXES = str.maketrans("│┃║─━═┌┬┐├┼┤└┴┘", "|||---+++++++++")


def page_lines(source: str) -> list[str]:
    """Each line in its place, blank where the page would show nothing."""

    def blanked(match: re.Match[str]) -> str:
        return "\n" * match[0].count("\n")

    if front := _FRONT_MATTER.match(source):
        source = blanked(front) + source[front.end() :]
    lines = _COMMENT.sub(blanked, source).translate(_BOXES).split("\n")
    lines = [re.sub(r"^\[![\w-]+\][-+]?", "##", _QUOTE.sub("", line)) for line in lines]
    return ["" if _NOT_CONTENT.fullmatch(line.strip()) else line for line in lines]


def piped_grids(lines: list[str]) -> tuple[list[Grid], list[str]]:
    """The tables drawn with bars, and the page without them."""
    texts = [line.strip() for line in lines]
    rules = {n for n, text in enumerate(texts) if _RULE.fullmatch(text) and "-" in text}
    piped = {n for n, text in enumerate(texts) if text.startswith("|")}
    ruled = set()
    for n in sorted(rules):
        if "|" in texts[n] and n and "|" in texts[n - 1] and n - 1 not in rules:
            if n < 2 or "|" not in texts[n - 2]:
                ruled.add(n)  # The number of the line above, counted from 1.
            end = n + 1
            while end < len(texts) and "|" in texts[end] and end not in rules:
                end += 1
            piped.update(range(n - 1, end))
    if len(piped) < 2:
        return [], lines
    records = []
    for n, text in enumerate(texts):
        if n in piped and n not in rules:
            records.append(Record(n + 1, _cells(text)))
        elif n not in rules:
            title = bare(text[:300]).strip("#: ")
            records.append(Record(n + 1, [f"# {title}"] if title else []))
    grids = [replace(grid, marked_up=True) for grid in grids_in(records, frozenset(ruled))]
    return grids, ["" if n in piped else line for n, line in enumerate(lines)]


def _cells(text: str) -> list[str]:
    cells, at = [], int(text.startswith("|"))
    while at < len(text) and (cell := _CELL.match(text, at)):
        cells.append(cell[0].replace("\\|", "|"))
        at = cell.end() + 1
    return cells


def html_grids(source: str) -> list[Grid]:
    reader = _Tables()
    try:
        for at in range(0, len(source), _Tables.LONGEST_TAG):
            reader.feed(source[at : at + _Tables.LONGEST_TAG])
    except (AssertionError, ValueError):
        raise Refusal("The HTML is damaged. Copy the table from a browser, as text.") from None
    reader.end_row()
    grids = grids_in(reader.records, frozenset(reader.ruled))
    return [replace(grid, marked_up=True, unit="Row") for grid in grids]


class _Tables(HTMLParser):
    LONGEST_TAG = 65_536
    _TITLES = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
    _HOLDERS = ("section", "div", "span", "p")

    def __init__(self) -> None:
        super().__init__()
        self.records: list[Record] = []
        self.ruled: set[int] = set()
        self._row: list[list[str]] = []
        self._words: list[str] | None = None
        self._count = self._depth = 0
        self._is_first = False
        self._hiding: list[str] = []
        """The tag that keeps words from players, once for each of its kind that is open."""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._hiding[:1] == [tag]:
            self._hiding.append(tag)
        elif not self._hiding and tag in self._HOLDERS and HIDING.search(self._tag_text()):
            self._hiding = [tag]
            self.handle_data(" <!--")
        if tag == "table":
            self.end_row()
            self._is_first, self._depth = True, self._depth + 1
            if self._depth > 1:
                raise Refusal("The HTML has a table within a table. Copy the inner one alone.")
        elif tag == "tr":
            self.end_row()
        elif tag in ("td", "th"):
            if tag == "th" and self._is_first:
                self.ruled.add(self._count + 1)
            spans = dict(attrs)
            if spans.get("rowspan") not in (None, "1"):
                raise Refusal(
                    f"Row {self._count + 1}: a cell spans several rows. Paste the table into a "
                    "spreadsheet, and save that as .xlsx."
                )
            across = re.match("[0-9]{1,2}", spans.get("colspan") or "")
            self._words, self._hiding = [], []
            self._row += [self._words, *([[]] * (int(across[0]) - 1) if across else [])]
            del self._row[MOST_COLUMNS + 1 :]
        elif tag in self._TITLES and not self._row:
            self._words = ["# "]
            self._row = [self._words]
        elif tag in ("br", "p", "li", "div"):
            self.handle_data(" ")

    def _tag_text(self) -> str:
        return (self.get_starttag_text() or "")[:500]

    def handle_endtag(self, tag: str) -> None:
        if self._hiding[:1] == [tag]:
            self._hiding.pop()
            self.handle_data("" if self._hiding else "--> ")
        is_title = tag in self._TITLES and self._row and self._row[0][:1] == ["# "]
        if tag in ("tr", "table") or is_title:
            self.end_row()
        self._depth -= tag == "table" and self._depth > 0

    def handle_data(self, data: str) -> None:
        if self._words is not None and not self.cdata_elem:
            self._words.append(data)

    def end_row(self) -> None:
        if self._row and self._row != [["# "]]:
            is_title = self._row[0][:1] == ["# "]
            self._count += not is_title
            self._is_first = self._is_first and is_title
            cells = ["".join(words) for words in self._row]
            self.records.append(Record(0 if is_title else self._count, cells))
        self._row, self._words = [], None
