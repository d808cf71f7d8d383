"""The plain words of Markdown, HTML and Foundry's links. Inline rolls stay."""

import html
import re

from mcm.dice import DiceError, parse
from mcm.personalities.tables.model import nested_name

LONGEST_MARKED = 20_000

_TAGS = "a|b|i|u|s|em|strong|span|font|small|sub|sup|code|mark|img|abbr|del"
_BLOCKS = "br|p|div|ul|ol|li|hr|h[1-6]|section|blockquote|center|table|thead|tbody|tr|td|th"
_TAG = re.compile(rf"(?i)</?(?:({_BLOCKS})|{_TAGS})(?:\s[^<>]*+)?/?>")
_ENTITY = re.compile(r"&(?:#[0-9]{1,7}|#x[0-9a-fA-F]{1,6}|[A-Za-z]{2,8});")
HIDING = re.compile(
    r"""class=["'][^"'<>]{0,50}(?:secret|spoiler|gm-?only)|display: ?none"""
    r"""|data-visibility=["'](?:gm|owner|none)""",
    re.IGNORECASE,
)
"""What in a tag keeps its contents from players."""
_LEADER = r"(?:gm|dm|referee|keeper)(?:['’]s)?(?: notes?| only)?"
_SECRET = re.compile(
    # With another of its kind inside, all the rest is taken for secret.
    rf"(?is)<(section|div|span|p)\s[^<>]{{0,200}}?(?:{HIDING.pattern})[^<>]*+>"
    r"((?:(?!<\1[\s>]).)*?</\1>|.*)"
    r"|<!--(.*?)(?:-->|\Z)|(?<![0-9<])%%(?![0-9])([^%]++)%%|>!([^!<>]++)!<|\|\|(?! )([^|]++)\|\|"
    rf"|\([*_]{{0,2}}(?:{_LEADER}|secret)[*_]{{0,2}}:[*_]{{0,2}}((?:[^()]|\([^()]*+\))*+)\)"
    rf"|\[(?:{_LEADER}|secret):([^\[\]]*+)\]"
    rf"|(?:(?<=[.!?;])| [-–—]) [*_]{{0,2}}{_LEADER}[*_]{{0,2}}:[*_]{{0,2}}(.+)"
)
_LINK = re.compile(r"(?<![\[\]])!?\[([^\[\]]*+)\]\((?:[^()]|\([^()]*+\))*+\)")
_FOOTNOTE = re.compile(r"\[\^\w{1,20}\]")
_FOUNDRY_LINK = re.compile(r"[@&][A-Za-z]{3,20}\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\](?:\{([^{}]*+)\})?")
_TAGGED = re.compile(r"\{@\w{1,20} ([^{}|]*+)[^{}]*+\}")
_OBSIDIAN_DICE = re.compile(r"`dice[-+\w]{0,8}: ?([^`]*+)`")
_BRACKETS = re.compile(r"(?<![\\`])!?\[\[((?:[^\[\]]|\[[^\[\]]*+\])*+)\]\](?:\{([^{}]*+)\})?")
_EMPHASIS = re.compile(
    r"(?<![\\*])(\*\*\*?)(?=\S)((?:[^*]|\*(?!\*))++)\1"
    r"|(?<![\w*\\)\]])(\*|_{1,3})(?![\s*_])([^*_]++)(?<!\s)\3(?![\w*])"
)
_ESCAPE = re.compile(r"\\([*_|.#+()~<>-]|\[(?!\[)|\])")
_COMMAND = re.compile(r"/([a-zA-Z]+) ?(.*)")
_ROLLS = ("r", "roll", "pr", "publicroll")
_SECRET_ROLLS = ("gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll")
_SEVERAL = re.compile(r"([2-9])t\[(\S+)\]")
_ID = re.compile(r"(?=.*[0-9A-Z].*[0-9A-Z])[A-Za-z0-9]{16}")
_MEANT_TO_ROLL = re.compile(r"(?i)[0-9]d|(?<![a-z])d[0-9%]|t\[|^table\b|^@")


def without_emphasis(text: str) -> str:
    for _ in range(2 if "*" in text or "_" in text else 0):  # Italics may lie within bold.
        text = _EMPHASIS.sub(lambda match: match[2] or match[4], text)
    return text


def bare(text: str) -> str:
    """For headings and numbers, which hold no rolls."""
    if not text.isalnum():
        text = _ESCAPE.sub(r"\1", without_emphasis(_untagged(_LINK.sub(r"\1", text))))
    return " ".join(text.replace("`", "").replace("\u200b", "").split())


def plain(text: str, *, exported: bool = False) -> tuple[str, str]:
    """An entry's words, and those that its markup keeps secret.

    Double brackets in an `exported` file, that hold nothing to roll, are links or that tool's own.
    In what a leader typed they may be a slip, and stay to be refused.
    """
    if len(text) > LONGEST_MARKED:
        return text, ""
    secrets = [bare("".join(each[1:])) for each in _SECRET.findall(text)]
    text = _untagged(_SECRET.sub(" ", text))
    text = _OBSIDIAN_DICE.sub(_obsidian_roll, text)
    text = _FOUNDRY_LINK.sub(_link_name, _TAGGED.sub(r"\1", text))
    text = _BRACKETS.sub(lambda match: _bracketed(match, exported), _LINK.sub(r"\1", text))
    text = _ESCAPE.sub(r"\1", without_emphasis(_FOOTNOTE.sub("", text)))
    return " ".join(text.replace("\u200b", "").split()), "; ".join(filter(None, secrets))


def _untagged(text: str) -> str:
    text = _TAG.sub(lambda match: " " if match[1] else "", text)
    return _ENTITY.sub(lambda match: html.unescape(match[0]), text)


def _link_name(match: re.Match[str]) -> str:
    """`@UUID[Actor.id]{wolf}` is its label. With none, older links end in a name."""
    if match[2]:
        return match[2]
    if match[0].startswith(("@UUID", "@Compendium", "@Embed")):
        name = match[1].split(" ")[0] if match[0].startswith("@Embed") else match[1]
        name = name.rpartition(".")[2]
        return "(a link)" if _ID.fullmatch(name) else name
    return re.sub(r"[|\[\]]+", " ", match[1]).strip()


def _obsidian_roll(match: re.Match[str]) -> str:
    dice = match[1].partition("|")[0].strip(" \\")
    if dice.startswith("["):
        return f"(a link to {dice.strip('[]')})"
    return f"[[{dice}]]" if _is_dice(dice) else dice


def _bracketed(match: re.Match[str], exported: bool) -> str:
    inner, label = match[1].strip(), match[2]
    if command := _COMMAND.fullmatch(inner):
        name, words = command[1].lower(), command[2].partition("#")[0].strip()
        if name in _ROLLS and not label and _is_dice(words):
            return f"[[{words}]]"
        # Another button is pressed later or in secret, so it is not rolled with the entry.
        return label or (words if name in (*_ROLLS, *_SECRET_ROLLS, "damage") else inner[1:])
    if several := _SEVERAL.fullmatch(inner):
        return ", ".join([f"[[table {several[2]}]]"] * int(several[1]))
    is_link = "|" in inner or "#^" in inner
    if not is_link and (nested_name(inner) or _MEANT_TO_ROLL.search(inner) or _is_dice(inner)):
        return match[0]
    if not (exported or is_link or inner[:1].isupper()):
        return match[0]
    page, _, shown = inner.partition("|")
    return shown or re.split("[#/]", page.rstrip("\\"))[-1].lstrip("^")


def _is_dice(text: str) -> bool:
    try:
        parse(text)
    except DiceError:
        return False
    return True
