"""Makes an action of a spell's words. Only the first thing that it surely does becomes numbers."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from mcm.personalities.creatures import Action, Damage, Effect, damage_in_words
from mcm.personalities.statblocks.spell_effects import condition_in, lasting_for
from mcm.personalities.statblocks.wording import (
    ABILITY,
    DAMAGE,
    DICE,
    NUMBERS,
    TYPE,
    as_dice,
    dice_of_damage,
    phrase,
)

MOD = "@spell_mod"


_PLUS_MOD = r"(?P<mod> (?:\+|plus) your spellcasting (?:ability )?modifier)?"
_WHOLE = r"(?! ?[-+×] | plus | times |\w)"
_ATTACK = phrase(r"\bmake (?:a|one) (melee|ranged) spell attack\b")
_SAVE = phrase(
    rf"\b(?:(?:must|to) (?:make|succeed on)|makes) (?:an? )?"
    rf"(?:({ABILITY}) sav(?:ing throw|e)s?|saving throw of ({ABILITY}))\b"
)
_EQUAL_TO = phrase(rf"\b(?P<type>{TYPE}) damage equal to (?P<dice>{DICE}){_PLUS_MOD}{_WHOLE}")
_HEALS = phrase(
    rf"\bregains? (?:(?:a number of )?hit points equal to (?P<dice>{DICE}){_PLUS_MOD}{_WHOLE}"
    rf"|(?P<plain>{DICE}|\d{{1,3}}) hit points)"
)
_TEMPORARY = phrase(rf"\byou gain ({DICE}|\d{{1,3}}) temporary hit points")
_AT_ONCE = phrase(r"^the target takes |^(?:a|each) dart deals |\btakes (?=.{0,40} when you cast)")
_ON_WEAPONS = phrase(r"^(?:(the next time) you hit\b.*\bweapon|.*\byour weapon attacks deal)")
_COUNTED = phrase(r"\byou (?:create|hurl) (two|three|four|five) (?:\w+ )?(?:darts|rays)\b")

_NOT_FOR_ALL = phrase(r"\b(?:if you|unwilling|attacker|is concentrating|^as an action)\b")
_OTHER_USE = phrase(r"you can (?:attempt|use this spell)\b")
_NOT_PLAIN = phrase(r",? (?:which is modified|at the (?:start|end) of each)")
_TIMED = phrase(r"at the (?:start|end) of each of (?!your)")
_HANGS = phrase(r"\b(?:if|when|whenever|while|until|each time|start of|end of|can)\b")
_OR = phrase(r"[^,]{0,60}?,? (?:or|taking)\b")
_OUTCOME = phrase(r"\bfail(?:s|ed|ure)\b|\btakes\b")
_FAILING = phrase(r"\b(?:if (?:it|the \w+|a creature) fails|on a fail)\w*")
_HALF = phrase(r"\bhalf (?:as much|the|that|damage)\b")
_AND = phrase(r",? (?:and|plus) ")
_OR_ELSE = phrase(rf"(?: \([^()]{{0,60}}\))?,? or (?:{DICE}) (?:{TYPE})")
_LATER = phrase(r" (?:at the (?:start|end)|each time|for every|whenever|when it|if\b)")
_LINGERS = phrase(
    r"\benters\b|\b(?:starts|ends|start of) its turn|\bmoves to\b|\byour action to\b"
    r"|\b(?:start|end) of each (?:of your|turn you)"
)
_AGAIN = phrase(
    r"\b(?:way|damage|attack) again\b|\brepeat th\w+ attack|\bcreate a new\b|\btarget another\b"
    r"|\b(?:must also|also makes) (?:make |succeed on )?(?:this|that|a)\b|\bon a later turn\b"
)
_ALL_READ = phrase(
    r"(?:[ ,.]|immediately|on a (?:failed save|hit)|to its target|for the duration"
    r"|or half as much damage on a successful (?:one|save))*"
)
_ONLY_HALF = phrase(r"on a successful save, [\w ]{0,20} takes half as much damage(?: only)?\.")

_GROWS = phrase(
    rf"\bdamage increases by ({DICE}) when you reach\b|\bcreates\b.{{0,80}}\btwo beams\b"
)
_CANTRIP_LEVELS = phrase(r"(?<![d\d])5(?:th)?\b.{0,50}?\b11(?:th)?\b.{0,50}?\b17")
_RISES = phrase(
    rf"\b(?:(?P<type>{TYPE}) )?(?:damage|healing)\b[^.]{{0,60}}? increases? by (?P<by>{DICE}|\d+)"
    rf"\b|\bgain (?P<more>\d+) additional temporary|\b(?P<one>one) (?:more|additional) (?:dart|ray)"
)
_EACH_LEVEL = phrase(r"\bfor (?:each|every) (?:(two) )?(?:spell )?(?:slot )?level")

Read = tuple[Action, list[str]]
"""With the sentences that may say more than its numbers."""


def numbers_in(spell: Action, sentences: list[str], duration: str, notes: list[str]) -> Read:
    """`sentences` stop short of any list of choices."""
    for at in range(len(sentences)):
        for reader in (_at_once, _attack, _save, _healing, _on_weapons):
            own: list[str] = []
            if read := reader(spell, sentences, at, duration, own):
                notes += own
                action, rest = read
                lasts = not duration.lower().startswith("inst") and not action.on_self
                goes_on = _LINGERS.search(sentences[at]) or _AGAIN.search(" ".join(sentences))
                action = replace(action, repeats=bool(lasts and goes_on and not action.heal))
                if action.save and lasts and not (action.damage or action.effect or goes_on):
                    action = _under_the_spell(action, sentences[at:], duration)
                return _with_its_rays(action, sentences[: at + 1]), rest
        is_roll = _ATTACK.search(sentences[at]) or _SAVE.search(sentences[at])
        if is_roll and "is concentrating" not in sentences[at]:
            notes.append("Its roll is for some cases only, so it is left to you.")
            break
    return spell, sentences


def with_growth(action: Action, sentence: str) -> Action | None:
    """If the sentence says what a higher slot, or a cantrip's caster's level, adds."""
    if action.level == 0:
        found = _GROWS.search(sentence) if _CANTRIP_LEVELS.search(sentence) else None
        is_read = found and action.damage and (found[1] or action.attack)
        return replace(action, higher=as_dice(found[1] or "x1")) if found and is_read else None
    rises, each = _RISES.search(sentence), _EACH_LEVEL.search(sentence)
    has_amount = action.damage or action.heal or action.temp or (action.effect and action.effect.on)
    if not (rises and each and has_amount) or (rises["one"] and action.times == 1):
        return None
    kind = (rises["type"] or "").lower() if action.damage[1:] and " or the " not in sentence else ""
    higher = damage_in_words([Damage(as_dice(rises["by"] or rises["more"] or "x1"), kind)])
    return replace(action, higher=higher, per=2 if each[1] else 1)


def _at_once(
    spell: Action, sentences: list[str], at: int, duration: str, notes: list[str]
) -> Read | None:
    """Damage that nothing is rolled against."""
    found = _AT_ONCE.search(sentences[at])
    if not found or _FAILING.search(sentences[at]) or re.search(r"\bif\b", sentences[at], re.I):
        return None
    damage, end = _damage_in(sentences[at], found.end(), notes, anchored=True)
    if not damage:
        return None
    if _SAVE.search(" ".join(sentences[at:])):
        notes.append("Its damage hangs on no save, so the save that it names is left to you.")
    return replace(spell, damage=damage), _unread(sentences, at, end)


def _attack(
    spell: Action, sentences: list[str], at: int, duration: str, notes: list[str]
) -> Read | None:
    found = _ATTACK.search(sentences[at])
    if not found or not _is_for_all(sentences, at, found):
        return None
    action = replace(spell, attack="spell", ranged=found[1].lower() == "ranged")
    hit = next((n for n in _after(sentences, at) if "on a hit" in sentences[n].lower()), None)
    if hit is None:
        return None
    words = sentences[hit]
    damage, end = _damage_in(words, 0, notes)
    if not damage and re.search(r"\d ?d\d|\btakes\b", words):
        return None
    effect = None if _SAVE.search(words) else condition_in(words, [], duration, "", notes)
    rest = [*sentences[at + 1 : hit], *_unread(sentences, hit, end)]
    return replace(action, damage=damage, effect=effect), rest


def _save(
    spell: Action, sentences: list[str], at: int, duration: str, notes: list[str]
) -> Read | None:
    found = _SAVE.search(sentences[at])
    if not found or not _is_for_all(sentences, at, found):
        return None
    where, start = at, found.end()
    if not _OR.match(sentences[at], start):
        later = (n for n in _after(sentences, at) if n > at and _OUTCOME.search(sentences[n]))
        where = next(later, at)
        start = start if where == at else 0
    words, stat = sentences[where], (found[1] or found[2])[:3].lower()
    damage, end = _damage_in(words, start, notes)
    effect = condition_in(words[start:], sentences[where + 1 :], duration, stat, notes)
    if not damage and re.search(r"\btak(?:es?|ing) [^.]{0,40}\bdamage", words[start:]):
        return None  # A save that cost nothing would be a wrong one.
    if not (damage or effect) and sentences[at].lower().startswith("if "):
        return None
    half = bool(damage and _HALF.search(" ".join(sentences[where : where + 2])))
    action = replace(spell, save=stat, damage=damage, half=half, effect=effect)
    return action, _unread(sentences, where, end) if damage else sentences[at:]


def _healing(
    spell: Action, sentences: list[str], at: int, duration: str, notes: list[str]
) -> Read | None:
    words = sentences[at]
    if _HANGS.search(words.replace("can see", "")):
        return None
    if found := _HEALS.search(words):
        heal = as_dice(found["dice"] or found["plain"]) + f"+{MOD}" * bool(found["mod"])
        return replace(spell, heal=heal), _unread(sentences, at, found.end())
    if found := _TEMPORARY.search(words):
        action = replace(spell, temp=as_dice(found[1]), on_self=True)
        return action, _unread(sentences, at, found.end())
    return None


def _on_weapons(
    spell: Action, sentences: list[str], at: int, duration: str, notes: list[str]
) -> Read | None:
    """A smite, or a blessing on every blow."""
    found, words = _ON_WEAPONS.match(sentences[at]), " ".join(sentences[at : at + 2])
    extra = found and re.search(r"\bdeals? an extra ", words)
    damage = _damage_in(words, extra.end(), notes, anchored=True)[0] if extra else ()
    if not (found and damage):
        return None
    bonus, name = f"+{damage_in_words(damage)}", spell.name.lower()
    effect = Effect(name, bonus=bonus, on=("weapon_damage",), once=bool(found[1]))
    return replace(spell, effect=lasting_for(effect, duration), on_self=True), sentences[at:]


def _under_the_spell(action: Action, sentences: list[str], duration: str) -> Action:
    """What no condition says is still marked on those who fail, by the spell's name."""
    effect = lasting_for(Effect(action.name.lower()), duration, sentences[1:], action.save)
    return replace(action, effect=effect)


def _with_its_rays(action: Action, sentences: list[str]) -> Action:
    found = _COUNTED.search(" ".join(sentences))
    is_each = found and action.damage and not action.save
    return replace(action, times=NUMBERS[found[1].lower()]) if found and is_each else action


def _is_for_all(sentences: list[str], at: int, roll: re.Match[str]) -> bool:
    """Not if it is for some targets only, for another use of the spell, or to shake it off."""
    words = sentences[at]
    return not (
        _NOT_FOR_ALL.search(words, 0, roll.start())
        or _TIMED.search(words, 0, roll.start())
        or _NOT_PLAIN.match(words, roll.end())
        or (at and _OTHER_USE.match(sentences[at - 1]))
    )


def _after(sentences: list[str], at: int) -> Iterator[int]:
    """The sentence of a roll, and those near it that come before the next roll."""
    yield at
    for later in range(at + 1, min(at + 4, len(sentences))):
        if _SAVE.search(sentences[later]) and "on a hit" not in sentences[later].lower():
            return
        yield later


def _damage_in(
    words: str, start: int, notes: list[str], *, anchored: bool = False
) -> tuple[tuple[Damage, ...], int]:
    """What is dealt there and then, of all types, and where its words end."""
    if found := _EQUAL_TO.search(words, start):
        dice = as_dice(found["dice"]) + f"+{MOD}" * bool(found["mod"])
        return (Damage(dice, found["type"].lower()),), found.end()
    parts, end = list[Damage](), start
    found = (DAMAGE.match if anchored else DAMAGE.search)(words, start)
    if found and _HANGS.search(_FAILING.sub("", words[start : found.start()])):
        return (), start
    while found and not _LATER.match(words, found.end()):
        is_open = found["choice"] or not found["type"] or _OR_ELSE.match(words, found.end())
        dice = dice_of_damage(found)
        if is_open:
            notes.append(f"The type of its {dice} is not fixed, so no defence counts against it.")
        parts.append(Damage(dice, "" if is_open else found["type"].lower()))
        end = found.end()
        more = _AND.match(words, end)
        found = more and DAMAGE.match(words, more.end())
    return tuple(parts), end


def _unread(sentences: list[str], at: int, end: int) -> list[str]:
    rest = sentences[at + bool(end and _ALL_READ.fullmatch(sentences[at], end)) :]
    return [each for each in rest if not _ONLY_HALF.fullmatch(each)]
