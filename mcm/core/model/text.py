"""Keeps users' text from steering a terminal or passing for another kind of line."""

import math
import re

_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


def clean(text: str) -> str:
    """Turn every kind of line break into a newline; drop controls and direction overrides."""
    if text.replace("\n", "").isprintable():
        return text
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text))


def indented(text: str) -> str:
    """Clean the text and indent its later lines, so that only the first can start a line."""
    return text if text.isprintable() else clean(text).replace("\n", "\n    ")


def cut_short(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def quoted(word: str) -> str:
    """Quote a user's word in an error, cut to a readable length."""
    return f'"{cut_short(word, 40)}"'


def file_size(size: int) -> str:
    """Bytes in a unit in which a small file is not 0.0."""
    return f"{size / 1e6:.1f} MB" if size >= 100_000 else f"{math.ceil(size / 1000)} kB"
