"""Reads the rolls in one paragraph of a 5e stat block. What has an "if" to it stays text."""

import re

from msgspec.structs import replace

from mcm.personalities.creatures import Action, Damage
from mcm.personalities.statblocks.conditions import effect_in
from mcm.personalities.statblocks.entry import has_numbers
from mcm.personalities.statblocks.wording import (
    ATTACK,
    DAMAGE,
    DICE,
    SAVE,
    as_dice,
    dice_of_damage,
    mean_of,
    phrase,
    sentence_end,
    sentence_start,
)

_HIT = phrase(r"(?<!to )\bhit ?: ?|(?-i:\bHit[.,]? (?!Point))|\bon a hit,? ")
_DISTANCE = phrase(r"\b(?:ft|feet)\.+ (?!or\b|and\b)|[.,;:] (?=\d+d\d|\d+ \(\d+d)")
_UNKNOWN_BONUS = phrase(r" ?(?:\+|plus\b)")
_TAKES = phrase(r"(?:(?:the target|the creature|it) takes )?")
_MORE = phrase(
    r"(?: ?\([^()]{0,60}\))?[, —-]{0,3}(?:plus|and(?: the target takes| takes)?|\+) "
    r"(?:an additional |an extra )?|, (?=\d[^.,]{1,40}, (?:and|plus) \d)"
)
_BARE_DAMAGE = phrase(rf"(?:\d{{1,3}} ?\(({DICE})\)|({DICE}))(?=\.? ?$|\. )")
_AN_AMOUNT = phrase(r"\(?d?\d")
_UNREAD_DICE = phrase(r"d\d[^.]{0,40}?\bdamage\b")
_OTHERWISE = phrase(r"[, —(-]{0,3}(?:or )?(?=\d)")
_AFTER_OTHERWISE = phrase(r"[^.]{0,160}?(?=[,—)-] ?plus )")
_NOT_ALWAYS = phrase(
    r",? \(?(?:if|when|while|unless|against|to (?:a|an|any|each|all|creatures|undead)\b"
    r"|at the (?:start|end|beginning)|(?:for )?(?:each|every)|per\b|on a crit)"
)
_LATER = phrase(
    r"\bat the (?:start|end|beginning)\b|\b(?:whenever|each time|every|after|until|while|repeat)\b"
)
_FIRST_OF_THE_TWO = phrase(r"\bcan (?:make|attempt)\b|\bhit points or\b|\bmoved\b|\breduce")
_FAILURE = phrase(
    r"\bfailure(?::| (?=the\b))|\bon a fail(?:ure|ed sav\w+(?: throw)?)\b|\b(?:that|who) fails?\b"
    r"|\bif (?:it|the \w+|a creature) fails(?! (?:\w+ ){0,3}by)"
)
_SUCCESS = phrase(r"\bsuccess:|\bon a success|\b(?:second )?failure (?:by|or)\b|\bsecond failure")
_HALF = phrase(
    r"(?<!deal )(?<!deals )(?<!deal only )(?<!deals only )"
    r"\bhalf (?:as much\b|(?:the |that |this )?(?:\w+ )?damage)"
    r"|\bhalf (?:\w+ ){0,3}(?:on|with) (?:a )?(?:succ|save)|\bsucceeds? takes? half\b"
    r"|\bfor half\b|\b(?:save|success):? halves\b|\bhalved on a\b"
)
_AN_AREA = phrase(r"\bfoot (?:cone|line)\b")
_HALVES = phrase(r" halves\b")
_HALF_AT_LAST = phrase(r"\. if the saving throw is successful, [^.]{0,40}\bhalf\b")
_ONE_WAY = phrase(r"(?:(?!\b(?:or|can|uses|if)\b)[^.])*\.?")
_LONGEST_REACH = 250
_DEPENDS = phrase(r"\b(?:if|otherwise|while|until|instead)\b")
_HEALS = phrase(rf"\b(?:regains?|heals?) (?:\d+ \(({DICE})\)|({DICE}|\d{{1,3}})) (?:hit points|hp)")


def read_prose(name: str, text: str, remarks: list[str]) -> Action:
    """An action with the numbers that `text` gives for certain, and all of its words."""
    action = Action(name, text=text)
    notes: list[str] = []
    attacks, save = list(ATTACK.finditer(text)), SAVE.search(text)
    if attacks and not (save and save.start() < attacks[0].start()):
        if sum(bool(each["reach"]) for each in attacks) <= 1:
            action = _attack(action, attacks[0], notes)
    elif save and not (save["stat_first"] and len(SAVE.findall(text)) > 2):
        action = _lone_save(action, save, notes)
    elif (heals := _HEALS.search(text)) and _is_plain(text[: sentence_end(text, heals.end())]):
        action = replace(action, heal=as_dice(heals[1] or heals[2]))
    rest, amounts = DAMAGE.subn(".", text)
    if has_numbers(action) and (
        amounts > len(action.damage + action.rider) or _UNREAD_DICE.search(rest)
    ):
        notes.append("its words give other damage in some cases, which is left to you.")
    remarks += [f"{name}: {note}" for note in notes]
    return action


def says_more(action: Action) -> bool:
    """Whether its words tell of anything but its numbers, as those of a plain bite don't."""
    found = list(DAMAGE.finditer(action.text))
    if action.attack is None or not found or len(found) != len(action.damage):
        return not (action.steps and _ONE_WAY.fullmatch(action.text))
    return not ATTACK.match(action.text) or bool(action.text[found[-1].end() :].strip(" ."))


def _attack(action: Action, attack: re.Match[str], notes: list[str]) -> Action:
    text = action.text
    near = attack.end() + _LONGEST_REACH
    hit = _HIT.search(text, attack.end(), near) or _DISTANCE.search(text, attack.end(), near)
    if hit is None or _UNKNOWN_BONUS.match(text, attack.end()):
        return action
    takes = _TAKES.match(text, hit.end())
    start = takes.end() if takes else hit.end()
    damage, end = _damage_at(text, start, notes)
    if not damage and (bare := _BARE_DAMAGE.match(text, start)):
        damage, end = (_untyped(as_dice(bare[1] or bare[2]), notes),), bare.end()
    if not damage and (_AN_AMOUNT.match(text, start) or DAMAGE.search(text, 0, start + 30)):
        return action  # An attack that dealt nothing would be a wrong one.
    bonus = int((attack["bonus"] or attack["bare"]).replace(" ", ""))
    ranged = (attack["reach"] or "").lower() == "ranged"
    magical = "spell" in attack[0].lower()
    action = replace(action, attack=f"{bonus:+}", damage=damage, ranged=ranged, magical=magical)
    save = SAVE.search(text, end)
    if save is None:
        return replace(action, effect=effect_in(text[end:], text))
    if _AN_AREA.search(text, end, save.start()):  # Perhaps the next action, under no heading.
        notes.append("the save of an area that its words go on to is left to you.")
        return action
    lead = text[max(end, _lead_start(text, save)) : save.start()]
    if _LATER.search(lead) or _FIRST_OF_THE_TWO.search(lead) or _is_timed(text, save):
        return replace(action, effect=effect_in(text[end : save.start()], text))
    saved = _with_save(replace(action, damage=()), save, notes)
    return replace(saved, damage=damage, rider=saved.damage)


def _lone_save(action: Action, save: re.Match[str], notes: list[str]) -> Action:
    text = action.text
    earlier = DAMAGE.search(text, 0, save.start())
    if earlier is None:
        return _with_save(action, save, notes)
    # "Each creature takes 7 (2d6) fire damage, or half as much with a DC 13 Dexterity save."
    damage, end = _damage_at(text, earlier.start(), notes)
    is_halved = _HALF.search(text, end, sentence_end(text, save.end()))
    if damage and (is_halved or _HALVES.match(text, save.end())):
        return replace(_save_named(action, save, notes), damage=damage, half=True)
    if re.search(r"\bunless\b", text[end : save.start()]) and end > sentence_start(
        text, save.end()
    ):
        once, _ = _damage_at(text[: earlier.end()], earlier.start(), notes)
        return replace(_save_named(action, save, notes), damage=once)
    return action


def _with_save(action: Action, save: re.Match[str], notes: list[str]) -> Action:
    text = action.text
    next_save = SAVE.search(text, save.end())
    scope = text[save.end() : sentence_start(text, next_save.start()) if next_save else None]
    scope = scope or text[save.end() : next_save.start() if next_save else None]
    failure = _failure_in(scope)
    action = _save_named(action, save, notes)
    first = DAMAGE.search(failure, 0, sentence_end(failure, 0) + 1)
    damage: tuple[Damage, ...] = ()
    if first and _is_plain(failure[: first.start()]):
        damage, _ = _damage_at(failure, first.start(), notes)
    half = bool(damage and (_HALF.search(scope) or _HALF_AT_LAST.search(text, save.end())))
    return replace(action, damage=damage, half=half, effect=effect_in(failure, scope, action))


def _failure_in(scope: str) -> str:
    """The words on what a failed save brings, given all that follows the save's name."""
    end = sentence_end(scope, 0)
    later = _FAILURE.search(scope, end)
    if later and later[0].lower().startswith("failure"):
        scope = scope[later.end() :]
    elif later and not re.search(r"\b(?:or|taking|damage)\b", scope[:end]):
        scope = scope[sentence_start(scope, later.start()) :]
    return _before_success(scope.strip())


def _before_success(words: str) -> str:
    success = _SUCCESS.search(words)
    return words[: success.start()] if success else words


def _save_named(action: Action, save: re.Match[str], notes: list[str]) -> Action:
    stat = (save["stat"] or save["stat_first"])[:3].lower()
    if save["other"]:
        notes.append(f"{stat.upper()} is rolled, though a {save['other']} save is allowed too.")
    return replace(action, save=stat, dc=save["dc"] or save["dc_last"])


def _damage_at(text: str, at: int, notes: list[str]) -> tuple[tuple[Damage, ...], int]:
    """The damage that is always dealt, of all types, and where its words end."""
    parts: list[Damage] = []
    end = at
    while found := DAMAGE.match(text, at):
        if found["ongoing"] or _NOT_ALWAYS.match(text, found.end()):
            break
        parts.append(_damage(found, notes))
        end = found.end()
        other = _OTHERWISE.match(text, end) or re.compile(" in melee,? or ").match(text, end)
        if other and DAMAGE.match(text, other.end()):
            resumes = _AFTER_OTHERWISE.match(text, other.end())
            end = resumes.end() if resumes else end
        more = _MORE.match(text, end + text.startswith(")", end))
        if more is None:
            break
        at = more.end()
    return tuple(parts), end


def _damage(found: re.Match[str], notes: list[str]) -> Damage:
    dice = dice_of_damage(found)
    if found["mean"] and abs(int(found["mean"]) - max(1, mean_of(dice))) > 1:
        notes.append(f"{dice} is rolled, though the block gives its mean as {found['mean']}.")
    if found["choice"] or not found["type"]:
        return _untyped(dice, notes)
    return Damage(dice, found["type"].lower())


def _untyped(dice: str, notes: list[str]) -> Damage:
    notes.append(f"the type of its {dice} is not fixed, so no defence counts against it.")
    return Damage(dice)


def _lead_start(text: str, save: re.Match[str]) -> int:
    """In 2024 a save is a sentence of its own, and the one before it says when it is made."""
    start = sentence_start(text, save.start())
    return sentence_start(text, start - 1) if save["stat_first"] and start else start


def _is_timed(text: str, save: re.Match[str]) -> bool:
    return bool(re.compile(" at the (?:start|end)").match(text, save.end()))


def _is_plain(words: str) -> bool:
    words = _FAILURE.sub("", words)
    return not _DEPENDS.search(words) and not _LATER.search(words)
