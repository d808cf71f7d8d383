"""The options that say what an effect does and how long it lasts, read and written."""

import re
from collections.abc import Mapping

from mcm.personalities.creatures.defence_notation import read_defences
from mcm.personalities.creatures.parts import Defences, Effect, in_time
from mcm.personalities.plurals import counted
from mcm.plugin import Refusal, fold, quoted, whole_number

EFFECT_OPTIONS = ("bonus", "on", "adv", "dis", "resist", "rounds", "for", "until", "once")
"""`adv`, `dis` and `once` may stand alone, and then have "" as their value."""
MOST_ROUNDS = 9999
MOST_LISTED = 16

_LONGEST_WORD = 40
_MOST_HOURS = 9999
LARGEST_BONUS = 99
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_LENGTH = re.compile(
    r"([-+]?[\d.]+|an?\b|one\b) ?"
    r"(r(?:ounds?|ds?)?|s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?)?"
)
_UNTIL = re.compile(r"([^\W\d_]+?)(?:[_ ]?save)?(?:[:, ]*(?:dc)? ?(\d+))?")
_SEPARATORS = re.compile(r"[,;/+&]| and ")
_GAPS = re.compile(r"[\s_-]+")
_PLURAL = re.compile(r"(_save|_check)s$")
_ROLL_SPELLINGS = {
    word: roll
    for roll, words in {
        "attack": "attacks attack_roll attack_rolls hit to_hit tohit atk thac0",
        "save": "saves saving saving_throw saving_throws",
        "check": "checks ability ability_check ability_checks skill skills",
        "damage": "dmg",
        "ac": "armor armour armor_class armour_class",
        "init": "initiative",
        "death_save": "deathsave deathsaves death_saves",
        "melee_attack": "melee melee_attacks",
        "ranged_attack": "ranged ranged_attacks",
        "attacked": "attackers attacks_against against",
    }.items()
    for word in words.split()
}


def read_effect(name: str, options: Mapping[str, str]) -> Effect:
    """From those of `options` that are in `EFFECT_OPTIONS`, by their names in lower case."""
    on = _rolls(options, "on")
    edges = {edge: _rolls(options, edge) or on for edge in ("adv", "dis") if edge in options}
    bonus = _bonus(options["bonus"]) if "bonus" in options else ""
    if (bonus and not on) or not all(edges.values()):
        raise Refusal("Say which rolls it bears on, as in on=attack,save.")
    if on and not bonus and on not in edges.values():
        raise Refusal("Say what it does to those rolls: bonus=1d4, adv or dis.")
    if "rounds" in options and "for" in options:
        raise Refusal("Say only once how long it lasts.")
    rounds, seconds = _length(options["for"]) if "for" in options else (None, None)
    if "rounds" in options:
        rounds = whole_number(options["rounds"], 1, MOST_ROUNDS)
    until, dc = _until(options["until"]) if "until" in options else ("", None)
    return Effect(
        name,
        rounds,
        bonus,
        on if bonus else (),
        adv=edges.get("adv", ()),
        dis=edges.get("dis", ()),
        resist=_resisted(options["resist"]) if "resist" in options else (),
        seconds=seconds,
        until=until,
        dc=dc,
        once="once" in options,
    )


def effect_options(effect: Effect) -> list[str]:
    """The words that `read_effect` reads back. A DC is among them."""
    seconds = effect.seconds or 0
    unit = next(unit for unit in "hms" if seconds % _SECONDS[unit] == 0)
    options = {
        "bonus": effect.bonus.removeprefix("+"),
        "on": ",".join(effect.on),
        "adv": ",".join(effect.adv),
        "dis": ",".join(effect.dis),
        "resist": ",".join(effect.resist).replace(" ", "_"),
        "rounds": effect.rounds,
        "for": seconds and f"{seconds // _SECONDS[unit]}{unit}",
        "until": effect.until + (f":{effect.dc}" if effect.dc else ""),
    }
    return [f"{name}={value}" for name, value in options.items() if value] + ["once"] * effect.once


def effect_does(effect: Effect) -> str:
    """Such as `+1d4 on attack, save; resists fire`."""
    parts = (
        (f"{effect.bonus} on", effect.on),
        ("advantage on", effect.adv),
        ("disadvantage on", effect.dis),
        ("resists", effect.resist),
    )
    return "; ".join(f"{does} {', '.join(to)}".replace("_", " ") for does, to in parts if to)


def lasting(effect: Effect) -> str:
    """How long, in words that anyone may read; "" if it lasts until it is removed."""
    ends = []
    if effect.rounds is not None:
        ends.append(f"for {counted(effect.rounds, 'round')}")
    if effect.seconds is not None:
        ends.append(f"for {in_time(effect.seconds)}")
    if effect.until == "turn":
        ends.append("until their next turn")
    elif effect.until:
        save = effect.until.upper() if len(effect.until) <= len("wis") else effect.until
        ends.append(f"until they save ({save})")
    if effect.once:
        ends.append("for one roll")
    return " or ".join(ends)


def _bonus(typed: str) -> str:
    text = "".join(typed.split()).replace("−", "-")
    text = text if text[:1] in ("+", "-") else f"+{text}"
    if text[1:].isdecimal() or len(text) == 1:
        return f"{whole_number(text, -LARGEST_BONUS, LARGEST_BONUS):+}"
    if len(text) > _LONGEST_WORD:
        raise Refusal(f"A bonus has at most {_LONGEST_WORD} characters. Shorten it.")
    return text


def _listed(options: Mapping[str, str], option: str) -> tuple[str, ...]:
    words = (_GAPS.sub(" ", each).strip() for each in _SEPARATORS.split(options.get(option, "")))
    found = tuple(dict.fromkeys(fold(word) for word in words if word))
    if len(found) > MOST_LISTED or any(len(word) > _LONGEST_WORD for word in found):
        raise Refusal(f"{option}= takes up to {MOST_LISTED} short names, with commas between.")
    if not found and option in options and option not in ("adv", "dis"):
        raise Refusal(f"{option}= needs names after it, with commas between.")
    return found


def _resisted(typed: str) -> tuple[str, ...]:
    return read_defences(Defences(), "resist", "=", typed).resist


def _rolls(options: Mapping[str, str], option: str) -> tuple[str, ...]:
    names = (each.replace(" ", "_") for each in _listed(options, option))
    names = (_ROLL_SPELLINGS.get(each) or _PLURAL.sub(r"\1", each) for each in names)
    return tuple(dict.fromkeys(names))


def _length(typed: str) -> tuple[int | None, int | None]:
    found = _LENGTH.fullmatch(typed.strip().lower())
    if not found:
        raise Refusal(f"{quoted(typed)} is no length. Try for 3 rounds, 10 minutes or 8 hours.")
    count, unit = "1" if found[1].isalpha() else found[1], (found[2] or "r")[0]
    if unit == "r":
        return whole_number(count, 1, MOST_ROUNDS), None
    return None, whole_number(count, 1, _MOST_HOURS) * _SECONDS[unit]


def _until(typed: str) -> tuple[str, int | None]:
    words = typed.strip().lower()
    if words.removeprefix("next").strip(" _-") in ("turn", "start"):
        return "turn", None
    found = _UNTIL.fullmatch(words[:_LONGEST_WORD])
    if not found:
        raise Refusal("until= takes a save and its DC, as in until=wis:15, or the word turn.")
    return found[1], whole_number(found[2], 1, LARGEST_BONUS) if found[2] else None
