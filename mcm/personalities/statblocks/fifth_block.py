"""Reads a 5e stat block: the labelled lines at its head, then its paragraphs."""

import re
from itertools import zip_longest

from mcm.personalities.fifth.abilities import ABILITIES, modifier_of
from mcm.personalities.statblocks.cleaning import one_line
from mcm.personalities.statblocks.entry import Entry
from mcm.personalities.statblocks.fifth_entry import FifthBlock, entry_of
from mcm.personalities.statblocks.paragraphs import ahead_of, features_of, heading_of, section_of
from mcm.personalities.statblocks.wording import ABILITY, DICE, SPACE, as_dice

_LABELS = {
    "ac": r"Armou?r Class|AC",
    "hp": r"Hit Points|HP",
    "init": r"Initiative",
    "speed": r"Speed",
    "saves": r"Saving Throws|Saves",
    "skills": r"Skills",
    "vulnerable": r"(?:Damage )?Vulnerabilit(?:y|ies)|Vulnerable",
    "resist": r"(?:Damage )?Resistances?|Resistant",
    "immune": r"(?:Damage |Condition )?Immunit(?:y|ies)|Immune",
    "gear": r"Gear",
    "senses": r"Senses",
    "languages": r"Languages?",
    "challenge": r"Challenge(?: Rating)?|CR",
    "prof": r"Proficiency(?: Bonus)?|PB",
    "scores": r"Str(?:ength)?(?=\s+Dex|[\s:]+\d)|Mod\s+Save|(?:Stat|Ability) Score",
    "other": r"Maneuver DC|(?<!assive\s)(?:Perception|Stealth)(?= \d)",
}
# Within a line only its capitals tell a label from a word.
_LABEL = re.compile(
    "|".join(
        rf"(?P<{field}>(?:^|(?<=[ (])(?=[A-Z]))(?i:{words.replace(' ', SPACE)})\b[:.]?)"
        for field, words in _LABELS.items()
    ),
    re.MULTILINE,
)
_MOST_HEAD_LINES = 120
_NUMBER = re.compile(r"\s*(\d{1,3},\d{3}|\d{1,6})\b(?! ?(?:\+|plus\b|d\d|×|x\b))")
_SIGNED = r"[-+] ?\d{1,2}"
_IN_A_ROW = re.compile(r"\W{1,6}".join(rf"{s}(?:{n[3:]})?" for s, n in ABILITIES.items()), re.I)
_CELL = re.compile(rf"\s*(?:(\d{{1,2}})(?: ?\( ?({_SIGNED}|0) ?\))?|\(?({_SIGNED})\)?)")
_SMALL_CAPITALS = re.compile(r"\b(S tr|D ex|C on|I nt|W is|C ha)\b", re.IGNORECASE)
_BONUSES = re.compile(rf"\b([^\W\d_]{{1,20}}(?: [^\W\d_]{{1,20}}){{0,2}}):? ?({_SIGNED})\b")
_XP = re.compile(r"(\d[\d,]{0,8}) ?XP|XP (\d[\d,]{0,8})")


def read_fifth(name: str, lines: list[str]) -> Entry:
    """`lines` start just after the name."""
    end = _end_of_head(lines)
    head = _SMALL_CAPITALS.sub(lambda found: found[0].replace(" ", ""), "\n".join(lines[:end]))
    about, fields = _fields(head)
    block = FifthBlock(name, [about], features=list(features_of(lines[end:])))
    for stat, words in (("ac", "armour class"), ("hp", "hit points")):
        if found := _NUMBER.match(fields.get(stat, "")):
            block.stats[stat] = int(found[1].replace(",", ""))
        elif stat in fields:
            block.remarks.append(f"Its {words} are no plain number: {fields[stat][:60]}")
    if dice := re.search(DICE, fields.get("hp", "")):
        block.hit_dice = as_dice(dice[0])
    _read_scores(one_line(head), block)
    for words, bonus in _BONUSES.findall(fields.get("saves", "")):
        if re.fullmatch(ABILITY, words, re.IGNORECASE):
            block.stats[f"{words[:3].lower()}_save"] = _signed(bonus)
    for words, bonus in _BONUSES.findall(fields.get("skills", "")):
        block.skills[words] = _signed(bonus)
    for stat in ("init", "prof"):
        if found := re.match(rf"\s*({_SIGNED})", fields.get(stat, "")):
            block.stats[stat] = _signed(found[1])
    if xp := _XP.search(head):
        block.stats["xp"] = int((xp[1] or xp[2]).replace(",", ""))
    if rating := re.match(r"\s*(\d{1,2}(?:/\d)?)", fields.get("challenge", "")):
        block.about.append(f"challenge {rating[1]}")
    block.about += [f"{k} {fields[k]}" for k in ("speed", "senses", "gear") if k in fields]
    block.defences = {k: fields[k] for k in ("resist", "immune", "vulnerable") if k in fields}
    return entry_of(block)


def _end_of_head(lines: list[str]) -> int:
    has_begun = False
    for at, line in enumerate(lines[:_MOST_HEAD_LINES]):
        heading = heading_of(ahead_of(lines, at), after_a_stop=True) if line else None
        is_label = _LABEL.match(line) and not (heading and heading[2] and _is_trait(line))
        is_score = re.match(rf"(?:{ABILITY})\b", line, re.IGNORECASE) and not (
            heading and heading[2]
        )
        if has_begun and (section_of(line) or (heading and not is_label and not is_score)):
            return at
        has_begun = has_begun or bool(_LABEL.search(line))
    return min(len(lines), _MOST_HEAD_LINES)


def _is_trait(line: str) -> bool:
    """`Immune to Fear. The…` starts as a label does, and `Languages Common.` ends as a heading."""
    return bool(re.search(r"\. (?:The|If|When|While|As|An?|At|Any|It)\b", line))


def _fields(head: str) -> tuple[str, dict[str, str]]:
    """What stands before the first label, and what follows each."""
    labels = list(_LABEL.finditer(head))
    fields: dict[str, str] = {}
    for label, following in zip_longest(labels, labels[1:]):
        words = one_line(head[label.end() : following.start() if following else None])
        field, words = label.lastgroup or "", words.strip(" ;(")
        fields[field] = f"{fields[field]}; {words}" if field in fields else words
    return one_line(head[: labels[0].start()] if labels else head), fields


def _read_scores(head: str, block: FifthBlock) -> None:
    """As a row of names over a row of numbers, or each name with its own; 2024 adds the save."""
    if row := _IN_A_ROW.search(head):
        at, cells = row.end(), list[tuple[str, ...]]()
        while len(cells) < len(ABILITIES) and (cell := _CELL.match(head, at)):
            cells.append(cell.groups())
            at = cell.end()
        if len(cells) == len(ABILITIES) and all(score for score, _, _ in cells):
            for stat, (score, modifier, _) in zip(ABILITIES, cells, strict=True):
                _score(block, stat, score, modifier)
        elif len(cells) == len(ABILITIES) and all(alone for _, _, alone in cells):
            for stat, (_, _, modifier) in zip(ABILITIES, cells, strict=True):
                block.stats[f"{stat}_mod"] = _signed(modifier)
    else:
        for stat, title in ABILITIES.items():
            numbers = rf"(\d{{1,2}})\b(?: ?\(? ?({_SIGNED}|0)\)?(?: ?({_SIGNED}|\d\b))?)?"
            if found := re.search(rf"\b(?:{title}|{stat})\b[ :]*{numbers}", head, re.IGNORECASE):
                _score(block, stat, found[1], found[2])
                if found[3] and _signed(found[3]) != modifier_of(int(found[1])):
                    block.stats[f"{stat}_save"] = _signed(found[3])
    if not all(stat in block.stats or f"{stat}_mod" in block.stats for stat in ABILITIES):
        block.remarks.append("Not all six ability scores were found. Those count as +0 in a save.")


def _score(block: FifthBlock, stat: str, score: str, modifier: str | None) -> None:
    block.stats[stat] = int(score)
    if modifier and _signed(modifier) != modifier_of(int(score)):
        block.remarks.append(
            f"{stat.upper()} {score} counts, though the block gives it {modifier}."
        )


def _signed(written: str) -> int:
    return int(written.replace(" ", ""))
