"""Reads the words after /test, by the game alone."""

import re
from dataclasses import dataclass, field

from mcm.personalities.characters import as_id
from mcm.personalities.creatures import VITALS
from mcm.personalities.games.model import ATTACK, DC, LARGEST_TYPED, FileGame, Option, Test
from mcm.plugin import Refusal, Sight, fold, has_sign, quoted, suggest, whole_number

LONGEST = 300

_WORD = re.compile(r"""["“„]([^"“”]*)["”“]|([^\s,]+)""")
_BETWEEN_NAMES = re.compile(r"(?<=[^\W\d]) ?\+ ?(?=[^\W\d]{2})")
_LOOSE = re.compile(r" ?([=/]) ?")
_DIFFICULTY = re.compile(r"(?<!\S)(?:dc|vs\.?|against) ?:? ?(?=[-+−]?[0-9])")
_NUMBER = re.compile(r"d?[0-9]+%?|[0-9]+d|1d[0-9]+")
_WITH_A_BONUS = re.compile(r"(\w+)([-+−][0-9]+)")
_STAKED = re.compile(r"[0-9][0-9d+-]*|d[0-9][0-9d+-]*")
_LABEL = re.compile(r"[^\W\d][\w '’#-]{0,39}")
_SIGHTS = {"gm": Sight.GM, "blind": Sight.BLIND}


@dataclass
class Wish:
    test: Test
    stat: str = ""
    label: str = ""
    """A name that the game does not know. A sheet may, or it may be an attack's target."""
    score: int | None = None
    signed: int | None = None
    """It adds to the sheet's number, and is the score if there is none."""
    plus: int = 0
    options: dict[str, int] = field(default_factory=dict)
    stakes: tuple[str, ...] = ()
    sight: Sight = Sight.ROOM
    base: str = ""
    """A second stat, in place of the one that the first is `with`."""
    at: str | None = None
    """From the result whose button sent it."""


def example_of(game: FileGame, test: Test) -> str:
    """What follows /test."""
    name = "" if test is game.usual_test else test.name
    score = test.choices[-1] if test.choices else max(test.score.least, min(test.score.most, 2))
    typed = test.example or (game.written(score) if test.takes_score and not test.follows else "")
    return f"{name} {typed}".strip()


def read_wish(game: FileGame, typed: str) -> Wish:
    if not game.tests:
        raise Refusal(f"{game.title} has no tests. Roll with /roll, /rv or /check.")
    if len(typed) > LONGEST:
        raise Refusal("That is more than this command takes.")
    typed = _DIFFICULTY.sub(f"{DC}=", _LOOSE.sub(r"\1", " ".join(typed.split())))
    typed = _BETWEEN_NAMES.sub(" ", typed)
    words = [each[0] or each[1] for each in _WORD.findall(typed) if any(each)]
    words = [part for word in words for part in _parted(game, word)]
    names = [w for w in words if _is_a_name(w)]
    wish = _named(game, names)
    try:
        for word in (each for each in words if each not in names):
            _take(game, wish, fold(word))
        if wish.score is not None:
            check_score(game, wish.test, wish.score)
    except Refusal as refusal:
        raise Refusal(f"{refusal.text} For example: /test {example_of(game, wish.test)}") from None
    return wish


def check_score(game: FileGame, test: Test, score: int) -> None:
    if not test.takes_score:
        raise Refusal(f"{test.label} takes no score.")
    if test.choices and score not in test.choices:
        listed = ", ".join(map(game.written, test.choices))
        raise Refusal(f"The score is {game.written(score)}, and must be one of {listed}.")
    if not test.score.least <= score <= test.score.most:
        limits = f"{test.score.least} to {test.score.most}"
        raise Refusal(f"The score is {score}, and must be from {limits}.")


def _parted(game: FileGame, word: str) -> tuple[str, ...]:
    """`d8+2` and `cool-1` are two words each, but not the target `goblin-2` or the dice `1d4+1`."""
    found = _WITH_A_BONUS.fullmatch(word)
    is_score = found and _is_number(found[1]) and not _is_stake(game, fold(found[1]))
    return found.groups() if found and (is_score or stat_named(game, found[1])) else (word,)


def _is_a_name(word: str) -> bool:
    """An @ marks a target who would otherwise be read as a stat, or as a word such as `gm`."""
    is_a_word = word.removeprefix("@")[:1].isalpha() and not re.search("[=/]", word)
    return is_a_word and not _is_number(word)


def _is_number(word: str) -> bool:
    return _NUMBER.fullmatch(fold(word)) is not None


def _named(game: FileGame, names: list[str]) -> Wish:
    """From the words that are no numbers: a test, a stat, and switches such as `blind`."""
    starts = ((n, as_id(" ".join(names[:n]))) for n in range(min(3, len(names)), 0, -1))
    length, named = next(((n, name) for n, name in starts if name in game.tests), (0, ""))
    if stat_named(game, " ".join(names)) and length < len(names):
        length, named = 0, ""
    rest = names[length:]
    switches = {*_SIGHTS, *(name for test in game.tests.values() for name in test.options)}
    last: list[str] = []
    while rest and fold(rest[-1]) in switches and not stat_named(game, " ".join(rest)):
        last.append(fold(rest.pop()))
    words = " ".join(rest)
    stat = stat_named(game, words)
    test = game.tests[named or (stat and game.uses[stat].test) or next(iter(game.tests))]
    label = words.replace("@", "", 1) if named == ATTACK else words
    if as_id(words) in VITALS or not (stat or not words or _LABEL.fullmatch(label)):
        raise Refusal(f"{quoted(words)} is nothing that can be tested. /help test lists what is.")
    wish = Wish(test, stat or ("" if words else test.stat), "" if stat else words)
    for count in range(min(3, len(rest) - 1), 0, -1) if not stat else ():
        first, after = stat_named(game, " ".join(rest[:count])), " ".join(rest[count:])
        second = stat_named(game, after)
        if first and second and not {first, second} & {*VITALS}:
            if not test.takes_base:
                raise Refusal(f"{test.label} takes one stat. Name one, and add a number with +N.")
            wish.stat, wish.base, wish.label = first, second, ""
            break
        if first and named == ATTACK:  # Its target follows.
            wish.stat, wish.label = first, after
            break
    for word in last:
        if word in _SIGHTS:
            wish.sight = _SIGHTS[word]
        else:
            _set(wish, word, "1" if word != DC else "")
    return wish


def stat_named(game: FileGame, words: str) -> str:
    """By its name or its label, or by the first words of one alone: `spot` for spot hidden."""
    wanted = as_id(words)
    if wanted in game.uses:
        return wanted
    begun = [name for name in game.uses if name.startswith(f"{wanted}_")]
    return game.by_label.get(wanted, begun[0] if len(begun) == 1 else "")


def _take(game: FileGame, wish: Wish, word: str) -> None:
    name, is_option, value = word.partition("=")
    test = wish.test
    if test.stakes and (name == test.stakes if is_option else "/" in word or _is_stake(game, word)):
        _stake(wish, value if is_option else word)
    elif is_option and name == "at":
        wish.at = value
    elif is_option:
        _set(wish, name, value)
    elif has_sign(word):
        number = whole_number(word, -LARGEST_TYPED, LARGEST_TYPED)
        if wish.signed is None:
            wish.signed = number
        else:
            wish.plus += number
    elif wish.score is not None:
        raise Refusal(f"{quoted(word)} is one number too many. A difficulty is written dc=N.")
    elif game.layout.written == "signed" and DC in test.options and _has_a_score(wish):
        raise Refusal(f"Write a difficulty as dc={word[:9]}, and a score with its sign.")
    elif _is_number(word) and (game.layout.written == "die" or not re.search("d[0-9]", word)):
        wish.score = whole_number(re.sub("^1?d|[d%]$", "", word), 0, LARGEST_TYPED)
    else:
        raise Refusal(f"{quoted(word)} is no score. The game picks the dice.")


def _has_a_score(wish: Wish) -> bool:
    return bool(wish.stat or wish.label) or wish.signed is not None


def _is_stake(game: FileGame, word: str) -> bool:
    return game.layout.written != "die" and re.search("d[0-9]", word) is not None


def _stake(wish: Wish, typed: str) -> None:
    test, parts = wish.test, tuple(typed.split("/"))
    is_sound = all(len(each) <= 20 and _STAKED.fullmatch(each) for each in parts)
    if wish.stakes or len(parts) != test.stake_count or not is_sound:
        like = "/".join([*["1"] * (test.stake_count - 1), "1d6"])
        raise Refusal(f"Write the {test.stakes} once, like {like}.")
    wish.stakes = parts


def _set(wish: Wish, name: str, value: str) -> None:
    options = wish.test.options
    name = as_id(name)
    if name in wish.options:
        raise Refusal(f"{name}= is given twice.")
    if name not in options and name not in ("bonus", "score"):
        known = f" These work: {', '.join(f'{each}=' for each in options)}." * bool(options)
        near = suggest(name, options) or known
        raise Refusal(f"{wish.test.label} has no option {quoted(name)}.{near}")
    option = options.get(name) or Option(name, None)
    try:
        number = whole_number(value, option.least, option.most)
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.text}") from None
    if name in options:
        wish.options[name] = number
    elif name == "bonus":
        wish.plus += number
    else:
        wish.score = number
