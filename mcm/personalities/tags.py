"""Reads the tags that tie hidden modifiers to rolls."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from mcm.dice import Expression
from mcm.personalities.characters import TITLES, as_id, counterpart, stand_ins, stats_as_tags
from mcm.personalities.characters.stats import find_game
from mcm.personalities.checks import DICE as CHECK_DICE
from mcm.personalities.checks import NO_DICE
from mcm.plugin import GAME, TAGS, Refusal, Tag, Turn, quoted, remembered, suggest, warn_of_tells

_SPELLINGS = {
    "initiative": "init",
    "thaco": "thac0",
    "to_hit": "attack",
    "dmg": "damage",
    "saves": "save",
    "saving": "save",
    "saving_throw": "save",
    "healing": "heal",
    "attacks": "attack",
}
SAVE = "_save"
"""Ends the tag of one characteristic's saves."""
_ADDS = re.compile(r"\+\(?\d|^\d+\+")
_WORDS = re.compile(r"""[^\s,;:!?()"“”#]+""")
_MOST_WORDS_IN_TAG = 3
_MOST_WORDS_READ = 12


def room_tags(turn: Turn) -> dict[str, Tag]:
    """By name. Of two with one name, the one that says more than its name counts."""
    return _by_name(tag for hook in turn.provided(TAGS) for tag in hook(turn))


def meaning_of(turn: Turn, names: Iterable[str]) -> dict[str, Tag]:
    """These tags, known or not. It reads no sheets, since a stat's tag says only its name."""
    known = _declared(turn)
    return {name: known.get(name) or Tag(name) for name in names}


def is_a_rolls_own(turn: Turn, name: str) -> bool:
    """Whether a game or a leader declared the tag, rather than a sheet's having the stat."""
    return name in _declared(turn) or name.endswith(SAVE)


@remembered
def _declared(turn: Turn) -> Mapping[str, Tag]:
    hooks = (hook for hook in turn.provided(TAGS) if hook is not stats_as_tags)
    return _by_name(tag for hook in hooks for tag in hook(turn))


def _by_name(provided: Iterable[Tag]) -> dict[str, Tag]:
    tags: dict[str, Tag] = {}
    for tag in provided:
        if tag.name not in tags or tags[tag.name] == Tag(tag.name):
            tags[tag.name] = tag
    return tags


def tag_id(words: str) -> str:
    """`Sleight of Hand` is `sleight_of_hand`, and `Initiative` is `init`."""
    name = as_id(words)
    return _SPELLINGS.get(name, name)


def tag_named(turn: Turn, word: str) -> Tag:
    tags = room_tags(turn)
    if tag := find_tag(tags, word):
        return tag
    raise unknown_tag(word, tags)


def unknown_tag(word: str, known: Iterable[str]) -> Refusal:
    near = suggest(word, known) or " Try attack, damage, save or check."
    return Refusal(f"There is no tag {quoted(word)}.{near} /tags lists them.")


def leading_tags(turn: Turn, comment: str) -> list[Tag]:
    """The tags that a comment starts with, as in `dex save`. A near miss is refused."""
    tags, found = room_tags(turn), list[Tag]()
    words = _WORDS.findall(comment)[:_MOST_WORDS_READ]
    while words:
        for length in range(_MOST_WORDS_IN_TAG, 0, -1):
            if tag := find_tag(tags, " ".join(words[:length])):
                found.append(tag)
                del words[:length]
                break
        else:
            # Short words such as `in` follow many a tag, and are near too many others.
            known = [*tags, *_SPELLINGS] if len(words[0]) > (3 if found else 2) else []
            if near := get_close_matches(tag_id(words[0]), known, 1, 0.75):
                raise Refusal(
                    f"There is no tag {quoted(words[0])}. Did you mean {tag_id(near[0])}? "
                    'If it is only a comment, put another word before it, such as "the".'
                )
            break
    return found


def with_kin(*tags: Tag) -> tuple[str, ...]:
    """The names of all tags whose modifiers count for a roll with these."""
    names = (part for tag in tags for name in (tag.name, *tag.also) for part in _parts_of(name))
    return tuple(dict.fromkeys(each for name in names for each in stand_ins(name)))


def is_among(name: str, tags: tuple[str, ...]) -> bool:
    """Whether a modifier with this tag reaches a roll with those."""
    return name in tags or (name.endswith(SAVE) and "save" in tags and name[: -len(SAVE)] in tags)


def _parts_of(name: str) -> tuple[str, ...]:
    return (name, "save", name.removesuffix(SAVE)) if name.endswith(SAVE) else (name,)


def is_set_against(turn: Turn, dice: Expression, tags: list[Tag]) -> bool:
    """Whether a player's own dice go down as the first tag's number goes up.

    The first tag that is more than a stat says which way is better, as `save` does in `dex save`.
    """
    names = ["save" if tag.name.endswith(SAVE) else tag.name for tag in tags]
    declared = _declared(turn)
    deciding = next((declared[n] for n in names if n in declared and n != "check"), None)
    if deciding is None:
        return tags[0].lower_is_better != _rolls_under(turn, dice.text)
    return tags[0].lower_is_better != (deciding.lower_is_better != deciding.rolled_against)


def _rolls_under(turn: Turn, dice: str) -> bool:
    """Dice with something added are a check, but for the d100 of a game that is rolled under it."""
    game = find_game(turn, GAME.get(turn))
    is_percentile = re.search(r"d(?:100|%)(?!\d)", dice) is not None
    if game is None:
        return is_percentile and not _ADDS.search(dice)
    if not game.rolls_under:
        return False
    return not _ADDS.search(dice) or (is_percentile and game.rolls_under == 100)


def tells_of(turn: Turn, roller: str, named: str | Tag) -> str:
    """A sentence for a leader: how often the roller's rolls with this tag will be a tell."""
    tag = room_tags(turn)[named] if isinstance(named, str) else named
    if tag.warn:
        return tag.warn(turn, roller)
    name = tag.name
    if tag == Tag(name) and (name == "check" or not is_a_rolls_own(turn, name)):
        dice = CHECK_DICE.get(turn)
        tag = Tag(name, dice="0" if dice == NO_DICE else dice, also=("check",))
    if tag.dice is None:
        return (
            "No single roll will be a tell: these are always clamped. Dice that would give it "
            "away, such as 1d3, get nothing hidden, and your copy says so."
        )
    return warn_of_tells(turn, roller, with_kin(tag), tag.dice, tag.naturals)


def find_tag(tags: Mapping[str, Tag], words: str) -> Tag | None:
    """`dex_save`, as one word, is a tag whether or not a sheet has it."""
    names = (*stand_ins(as_id(words)), tag_id(words))
    found = next((tags[name] for name in names if name in tags), None)
    stat = as_id(words[: -len(SAVE)]) if words.lower().endswith(SAVE) else ""
    return found or (Tag(stat + SAVE) if stat in TITLES and counterpart(stat, tags) else None)
