"""Reads an old-school block or a module's line, by its labels."""

import re
from contextlib import suppress
from itertools import zip_longest

from mcm.personalities.creatures import Action, Creature
from mcm.personalities.dnd.armour import BOTH_ADD_UP_TO
from mcm.personalities.dnd.hit_dice import HitDice, hit_dice_of, read_hit_dice
from mcm.personalities.dnd.saves import SAVES, read_saves
from mcm.personalities.statblocks.cleaning import one_line
from mcm.personalities.statblocks.entry import Entry
from mcm.personalities.statblocks.fifth_entry import LONGEST_READ
from mcm.personalities.statblocks.old_attacks import dice_in, read_attacks
from mcm.personalities.statblocks.wording import DICE, SPACE, as_dice
from mcm.plugin import Refusal, quoted

GAME = "dnd"

# Words in any case, then abbreviations, which count only as they are written here.
_LABELS = {
    "ac": (r"Armou?r Class", r"AC"),
    "hd": (r"Hit Dice|Hit Die", r"HD|LV|Level(?= \d)"),
    "hp": (r"Hit Points", r"(?:hp|HP|Hp)(?=:? ?\d)"),
    "special": (r"Special(?: Attacks| Defen[cs]es)?|Magic Resistance", r"SA|SD|SP"),
    "damage": (r"Damage(?:/Attack)?", r"Dmg|DMG|Dam|DAM|DG|D(?=:? \d+[-d]| by)|(?<=; )D(?=:? \w)"),
    "attacks": (
        r"(?:No\.? of |# ?)?Attacks?(?! Bonus)",
        r"# ?(?:At|at)[st]?|#? ?(?:AT|At(?=[:\d])|Att|ATT|Atk|ATK|Atks)",
    ),
    "thac0": (r"THAC[0O]", r"TH"),
    "bonus": (r"Attack Bonus|To Hit(?=:)", r"AB|BAB"),
    "saves": (r"Saving Throws?|Save As|Saves?(?=:? ?(?:\d|[A-Z]{1,2}\d|NH|NM)|:)", r"SV|Sv"),
    "morale": (r"Morale", r"ML|Mor|Ml"),
    "xp": (r"XP Value|Experience(?: Points)?(?=:)|Challenge Level/XP", r"CL/XP|XP|X\.P\."),
    "move": (r"Movement|Move(?=:? \d|:)|Speed(?=:? \d)", r"MV|Mv"),
    "other": (
        r"Alignment|N(?:o\.?|umber) (?:Appearing|Enc\w*\.?)|Treasure(?: Type|(?=:))|Hoard Class"
        r"|(?:Frequency|Intelligence|Size|% in Lair|Organization|Diet|Climate/Terrain"
        r"|Activity Cycle)(?=:)",
        r"AAC|AL|NA|TT|HC|Init|Enc|S(?= [-+]\d, D )",
    ),
}
_LABEL = re.compile(
    "|".join(
        rf"(?P<{field}>(?<![\w/])"
        rf"(?:(?=[A-Z#%])(?i:{words.replace(' ', SPACE)})|{short})(?![^\W\d])[:.]?)"
        for field, (words, short) in _LABELS.items()
    )
)
_ARMOUR = re.compile(r"(-?\d{1,2})(?: ?(?:\[ ?|/)(-?\d{1,2})\b)?")
_HIT_DICE = re.compile(
    r"(1/2|0?\.5|\d{1,3}(?: ?[-+] ?\d{1,2})?+)(?![\dd/-]| to\b| or\b) ?(\*{0,9})"
)
_PLUS_A_ROLL = re.compile(r"(\d{1,2}) ?\+ ?((\d)[-d]\d{1,2}(?:\+\d)?)")
_BONUS_AFTER_DICE = re.compile(r"[\d+* ]{1,12}\((\+\d{1,2})\)")
_COLUMNS = re.compile(r"-?\d[\d+/-]*\**(?: ?[\[(][^()\[\]]{1,12}[])])? -?\d")
_HIT_POINTS = re.compile(r"(\d{1,4}) ?(?:hp|hit points?)\b(?! per\b|/)", re.IGNORECASE)
_ONE_NUMBER = re.compile(rf"(?:{DICE} \()?(\d{{1,4}})\b(?!, ?\d|[-d])")
_AS_FIGHTER = re.compile(r"(?:f|fighter)[: ]*(\d{1,2})\b|n[hm]\b|normal|0 human", re.IGNORECASE)
_IN_HASTE = re.compile(r"\b(?:ac|hd|att|atk|dmg|thac0|sv|ml|mv|xp)\b")
_STARTS_ANEW = re.compile(r"[A-Z](?!\d)")
_ONLY_POINTS = re.compile(r"(1[-d])?(\d) ?(?:hp|hit points?)\b")
_TRAIT = re.compile(r"([A-Z][^:.]{1,40})[:.] (?=[A-Z\d])")
_RAY_AND_HOLD = str.maketrans("RH", "WP")
"""Some games' names for the saves against wands and paralysis."""
_MOST_TRAITS = 30


def with_capitals(line: str) -> str:
    """A line typed in haste, as `ac 5, hd 2`, with its labels as the books print them."""
    if not (re.search(r"\bac:? ?-?\d", line) and re.search(r"\bhd:? ?\d", line)):
        return line
    return _IN_HASTE.sub(lambda found: found[0].upper(), line)


def first_label(line: str) -> int | None:
    """Where a line's labelled numbers start."""
    found = _LABEL.search(line)
    if found is None or found.start() == 0:
        return 0 if found else None
    has_number = re.match(r"[ :]*-?\d", line[found.end() :])
    opens_a_list = line[: found.start()].rstrip().endswith((":", "(", "["))
    is_label = has_number or (opens_a_list and len(_LABEL.findall(line[:200])) > 2)
    return found.start() if is_label else None


def is_block(text: str) -> bool:
    fields = _fields(text)
    has_dice = re.match(r"\.?\d", fields.get("hd", "")) is not None
    has_attacks = re.match(r"\d|[a-z ]{1,30} \(?\d", fields.get("attacks", "")) is not None
    return has_dice or "thac0" in fields or ("hp" in fields and has_attacks)


def read_old_school(name: str, lines: list[str]) -> Entry:
    start = next((at for at, line in enumerate(lines) if first_label(line) == 0), 0)
    end = _end_of_numbers(lines, start)
    fields = _fields("\n".join(lines[start:end]))
    if all(_COLUMNS.match(fields.get(each, "")) for each in ("ac", "hd")):
        raise Refusal(
            f"The block of {quoted(name)} has a column for each of several monsters. "
            "Give each a block of its own, with one number after each label."
        )
    remarks: list[str] = []
    stats = _armour(fields.get("ac", ""), remarks)
    hit_dice = _read_hit_points(fields, stats, remarks)
    actions = read_attacks(fields.get("attacks", ""), fields.get("damage", ""))
    if "attacks" not in fields and "damage" in fields:
        actions = read_attacks("1", fields["damage"])
    if found := re.match(r"\d{1,2}\b", fields.get("thac0", "")):
        stats["thac0"] = int(found[0])
    elif found := re.match(r"[-+]\d{1,2}\b", fields.get("bonus", "")):
        stats["thac0"] = BOTH_ADD_UP_TO - int(found[0])
    elif found := _BONUS_AFTER_DICE.match(fields.get("hd", "")):
        stats["thac0"] = BOTH_ADD_UP_TO - int(found[1])
    elif any(each.attack not in (None, "+0") for each in actions):
        stats["thac0"] = BOTH_ADD_UP_TO  # Each attack's own bonus is the whole of it.
    stats |= _saves(fields.get("saves", ""), remarks)
    if found := re.match(r"(1[0-2]|[2-9])\b(?!-)", fields.get("morale", "")):
        stats["morale"] = int(found[0])
    elif "morale" in fields:
        remarks.append(f"Its morale is no number from 2 to 12: {fields['morale'][:40]}")
    if found := re.fullmatch(r"(?:\w{1,2}/)?(\d[\d,]{0,6}\d|\d)(?: each)?", fields.get("xp", "")):
        stats["xp"] = int(found[1].replace(",", ""))
    about = [one_line(" ".join(lines[:start]))[:300], f"moves {fields.get('move', '')[:60]}"]
    traits = [Action("Special", text=fields["special"])] if fields.get("special") else []
    return Entry(
        Creature(name, GAME, stats, actions=actions),
        "; ".join(each for each in about if each not in ("", "moves ")),
        hit_dice,
        (*traits, *_traits(lines[end:]))[:_MOST_TRAITS],
        tuple(remarks),
    )


def _end_of_numbers(lines: list[str], start: int) -> int:
    """A line with no label goes on from the last, if that was cut short or was only a label."""
    end, previous = start + 1, lines[start]
    for at in range(start + 1, len(lines)):
        if line := lines[at]:
            is_open = previous.count("(") > previous.count(")") or _LABEL.fullmatch(previous)
            is_cut = at == end and (
                previous.endswith((",", ";", "/")) or not _STARTS_ANEW.match(line)
            )
            has_label = _LABEL.match(line) or len(_LABEL.findall(line[:200])) > 1
            if not (is_open or is_cut or has_label):
                break
            end, previous = at + 1, line
    return end


def _fields(text: str) -> dict[str, str]:
    labels = list(_LABEL.finditer(text))
    fields: dict[str, str] = {}
    for label, following in zip_longest(labels, labels[1:]):
        words = one_line(text[label.end() : following.start() if following else None])
        words = words.strip(" ,;.:(")
        for opening, closing in ("()", "[]"):
            if words.count(closing) > words.count(opening):
                words = words[: words.rindex(closing)]
        fields.setdefault(label.lastgroup or "", words[:LONGEST_READ])
    return fields


def _armour(words: str, remarks: list[str]) -> dict[str, int]:
    found = _ARMOUR.match(words)
    if found is None:
        return {}
    ac = int(found[1])
    if found[2] and 0 <= ac + int(found[2]) - BOTH_ADD_UP_TO <= 2:  # One in both its forms.
        return {"ac": min(ac, int(found[2]))}
    if found[2]:
        remarks.append(f"Of its armour classes ({words[:30]}) the first counts.")
    if ac > 10:
        remarks.append(f"AC {ac} can only be ascending, and is kept as {BOTH_ADD_UP_TO - ac}.")
        return {"ac": BOTH_ADD_UP_TO - ac}
    return {"ac": ac}


def _read_hit_points(fields: dict[str, str], stats: dict[str, int], remarks: list[str]) -> str:
    """Fills in hit dice and hit points, and returns the dice to roll if it gives no one number."""
    written, dice = re.sub(r"(?<=\d)D(?= ?[-+])", "", fields.get("hd", "")), ""
    if found := _ONLY_POINTS.match(written):
        dice, written = f"1d{found[2]}", "1/2" if found[1] else f"1/2 ({found[2]}hp)"
    elif (found := _PLUS_A_ROLL.match(written)) and (more := dice_in(found[2])):
        dice, written = f"{found[1]}d8+{more}", f"{found[1]}+{found[3]}{written[found.end() :]}"
    elif found := re.match(DICE, written):
        dice, rest = as_dice(found[0]), written[found.end() :]
        written = re.sub(r"d\d+", "", found[0]) + re.sub(r"^ ?(?:hp|hit points)", "", rest)
    if found := _HIT_DICE.match(written):
        with suppress(Refusal):
            hit_dice = read_hit_dice(found[1] + found[2])
            if hit_dice.plus >= -2:  # `3-5` is a range of sizes.
                numbers = {"hd_plus": hit_dice.plus, "specials": hit_dice.specials}
                stats |= {"hd": hit_dice.dice} | {k: v for k, v in numbers.items() if v}
                dice = dice or hit_dice.hit_points
    if written and "hd" not in stats:
        remarks.append(f"Its hit dice are no single number: {written[:40]}")
    listed = fields.get("hp", "")
    given = _ONE_NUMBER.match(listed) or _HIT_POINTS.search(written)
    if given and not written[: given.start()].endswith(("-", "d", "/")):
        stats["hp"] = int(given[1])
        return ""
    if listed:
        remarks.append(f"It lists several hit points ({listed[:30]}), so each rolls its own.")
    return dice


def _saves(words: str, remarks: list[str]) -> dict[str, int]:
    if found := _AS_FIGHTER.match(words):
        return dict(zip(SAVES, HitDice(int(found[1] or 0)).saves, strict=True))
    if re.fullmatch(r"\d{1,2}", words):
        return dict.fromkeys(SAVES, int(words))
    try:
        return read_saves(words.partition("(")[0].translate(_RAY_AND_HOLD)) if words else {}
    except Refusal:
        remarks.append(f"Its saves ({words[:40]}) were not read, so its hit dice decide them.")
        return {}


def _traits(lines: list[str]) -> list[Action]:
    traits: list[tuple[str, list[str]]] = []
    for line in filter(None, lines):
        if (found := _TRAIT.match(line)) and len(found[1].split()) <= 4:
            traits.append((found[1], [line[found.end() :]]))
            continue
        if not traits:
            traits.append(("Description", []))
        traits[-1][1].append(line)
    return [Action(name, text=" ".join(words)[:LONGEST_READ]) for name, words in traits]


def bonus_to_hit(creature: Creature) -> int:
    """What its THAC0, or else its hit dice, add to each attack. 0 with neither, as in 5e."""
    hit_dice = hit_dice_of(creature)
    thac0 = creature.stats.get("thac0", hit_dice.thac0 if hit_dice else BOTH_ADD_UP_TO)
    return BOTH_ADD_UP_TO - thac0
