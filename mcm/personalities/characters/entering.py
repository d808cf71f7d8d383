"""Entering a character by hand: one to play, a henchman, a player's or a hidden one."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from mcm.personalities.characters.assignments import (
    Assignment,
    Word,
    read_assignments,
    without_shorthands,
)
from mcm.personalities.characters.casting import casting_in, names_casting
from mcm.personalities.characters.combat import combat
from mcm.personalities.characters.drafts import DRAFTS
from mcm.personalities.characters.handing import hand_over
from mcm.personalities.characters.lookups import hold_back_a_secret_name
from mcm.personalities.characters.outfit import outfitted
from mcm.personalities.characters.roster import (
    Character,
    character_name,
    characters,
    given_to,
    hidden_away,
    playing,
)
from mcm.personalities.characters.stats import (
    DEFENCES,
    NONE,
    TITLES,
    as_id,
    counterpart,
    find_game,
    in_game_order,
    label_of,
    nearest_game,
    score,
    stat_id,
    with_whole_health,
)
from mcm.personalities.characters.wording import after_a_colon, announce, answer, game_title
from mcm.personalities.creatures import Defences, read_defences
from mcm.plugin import (
    GAME,
    Game,
    Member,
    Refusal,
    Text,
    Turn,
    game_named,
    games_of,
    on_or_off,
    quoted,
    suggest,
)

_FLAGS = {"hidden": "hidden", "hide": "hidden", "henchman": "henchman", "hireling": "henchman"}
_NEAR_HIDDEN = ("secret", "private", "invisible")


@dataclass
class _Entry:
    owner: Member | None
    game: Game | None = None
    flags: set[str] = field(default_factory=set)
    stats: dict[str, str] = field(default_factory=dict)
    """As typed, since the game says what they may be."""
    defences: Defences = field(default_factory=Defences)
    casting: str = ""


@characters.command(
    "/char new",
    first=True,
    example="/char new Bridla dnd str=11 con=12 int=15 wis=6 dex=11 cha=16",
    usage="NAME [GAME] [STAT=N…] [henchman] [hidden] [owner=PLAYER|none]",
    secret=True,
    deed=False,
)
def enter_character(turn: Turn, words: Text | None = None) -> None:
    """Enter a character that you already have, and play it. It needs only a name.

    With henchman, you go on playing whom you play. A leader can make one for a player with owner=,
    one that anyone may take with owner=none, or a hidden one.
    """

    def is_name(start: str) -> bool:
        return start.lower() in ("max", "temp", "hit") or start.endswith(" Max")

    alone, assigned = read_assignments(turn, words or "", is_name)
    entry = _Entry(turn.player)
    for each in without_shorthands(turn, assigned):
        _take(turn, entry, each)
    name = _name_among(turn, entry, alone)
    game = entry.game or _likely_game(turn, entry)
    given = {stat: score(stat, word, game) for stat, word in entry.stats.items()}
    stats = in_game_order(game, with_whole_health(given))
    character = Character(name, game.id if game else "", stats, defences=entry.defences)
    character = replace(character, casting=entry.casting)
    owner, is_hidden = entry.owner, "hidden" in entry.flags
    if (is_hidden or owner != turn.player) and not turn.player.leader:
        what = "a hidden character" if is_hidden else "a character for someone else"
        raise Refusal(f"Only a leader can make {what}.", "not_leader")
    if not is_hidden:
        hold_back_a_secret_name(turn, name, "Add the word hidden to keep it from the players.")
    if owner:
        follows = "henchman" in entry.flags or bool(
            combat(turn).henchman_named(turn, owner.id, name)
        )
        character = replace(given_to(character, owner), henchman=follows)
    if is_hidden:
        character = hidden_away(character)
    plays = bool(character.owner) and not character.henchman
    plays = plays and (owner == turn.player or playing(turn, character.owner) is None)
    filed = introduce(turn, character, "entered by hand", plays=plays)
    if plays and owner == turn.player:
        DRAFTS.remove(turn, turn.player_id)
    _advise(turn, filed, game)


def introduce(turn: Turn, character: Character, how: str, *, plays: bool) -> Character:
    game = find_game(turn, character.game)
    filed = hand_over(turn, outfitted(game, character), None, plays=plays)
    about = f"{filed.name} ({', '.join(filter(None, (game_title(turn, filed.game), how)))})"
    if filed.secret:
        news = f"makes the hidden character {about}"
    elif filed.owner == turn.player_id:
        news = f"now plays {about}" if plays else f"takes on the henchman {about}"
    else:
        news = f"makes {'the henchman ' * filed.henchman}{about} for {filed.owner_name or 'anyone'}"
        news += " to play" * (plays or not filed.owner)
    announce(turn, filed, lambda stats, _: f"{news}{after_a_colon(stats, game)}.")
    return filed


def _take(turn: Turn, entry: _Entry, typed: Assignment) -> None:
    what = "owner" if as_id(typed.word) == "for" else typed.field
    if typed.sign:
        raise Refusal(f"A new sheet has nothing to add to. Write {typed.word[:40]}=N.")
    if typed.is_number and what not in ("hidden", "henchman"):
        what = ""
    if what == "owner":
        is_free = typed.value.lower() in (NONE, "anyone", "nobody")
        entry.owner = None if is_free else turn.member_named(typed.value)
    elif what == "game":
        entry.game = find_game(turn, typed.value) or game_named(turn, typed.value)
    elif what in ("hidden", "henchman"):
        entry.flags |= {what} if on_or_off(turn, typed.value) == "on" else set()
    elif names_casting(typed):
        entry.casting = casting_in(typed)
    elif what in DEFENCES:
        entry.defences = read_defences(entry.defences, what, "=", typed.value)
    else:
        entry.stats[stat_id(typed.word)] = typed.value


def _name_among(turn: Turn, entry: _Entry, words: list[Word]) -> str:
    """The game and words such as `hidden` may come in any order, but for a name in quotes."""
    leads = turn.player.leader
    name: list[Word] = []
    for at, word in enumerate(words):
        text = word.text.strip(",;-()")
        flag = None if word.in_quotes or len(words) == 1 else _FLAGS.get(text.lower())
        # A capital may be a name's, but a leader's slip must not publish anything.
        if flag and (text.islower() or (leads and flag == "hidden") or at == len(words) - 1):
            entry.flags.add(flag)
        else:
            name.append(word)
    is_for = len(name) > 2 and name[-2].text.lower() == "for" and not name[-2].in_quotes
    if is_for and (owner := turn.find_member(name[-1].text.removeprefix("@"))):
        entry.owner = owner
        del name[-2:]
    game = find_game(turn, name[-1].text) if name[1:] and not name[-1].in_quotes else None
    # Games from files have everyday words for ids, so `randy savage` is a name.
    if game and (not game.layout or (_stands_out(name) and not entry.game)):
        entry.game = game
        name.pop()
    elif name[1:] and not entry.game:
        _refuse_a_stray_word(turn, name)
    if leads and name[1:] and "hidden" not in entry.flags:
        _refuse_a_misspelt_hidden(name[1:])
    if not name:
        raise Refusal(
            "Give a name, and then a game and any stats if you wish: "
            "/char new Bridla dnd str=11 con=12 int=15 wis=6 dex=11 cha=16"
        )
    return character_name(" ".join(each.text for each in name))


def _stands_out(name: list[Word]) -> bool:
    """Whether the last word is written unlike the one before it."""
    before, last = name[-2:]
    return before.in_quotes or (not before.text.islower() and not last.text[:1].isupper())


def _refuse_a_stray_word(turn: Turn, name: list[Word]) -> None:
    """`Bridla gurps` is more likely an unknown game than a name; `Rolf the bold` is not."""
    last = name[-1].text
    games = [each.id for each in games_of(turn)]
    # Those from files have everyday words for ids, which are near too many names.
    coded = [each.id for each in games_of(turn) if not each.layout]
    if not name[-1].in_quotes and (_stands_out(name) or (last.islower() and suggest(last, coded))):
        near = suggest(last, [*games, *_FLAGS]) or f" These work: {', '.join(games)}."
        raise Refusal(
            f"I don't know the game {quoted(last)}.{near} "
            "If it is part of the name, put the whole name in quotes."
        )


def _refuse_a_misspelt_hidden(words: list[Word]) -> None:
    for word in (each.text for each in words if not each.in_quotes and each.text.islower()):
        if word in _NEAR_HIDDEN or (len(word) > 4 and suggest(word, ["hidden"])):
            raise Refusal(
                f"Did you mean hidden, for {quoted(word)}? "
                "If it is part of the name, put the whole name in quotes."
            )


def _likely_game(turn: Turn, entry: _Entry) -> Game | None:
    """The room's; else the only one that its scores can be of; else none as yet."""
    if game := find_game(turn, GAME.get(turn)):
        return game
    nearest = nearest_game(turn, entry.stats, "")
    return nearest if not nearest.is_default and TITLES.keys() & entry.stats.keys() else None


def _advise(turn: Turn, character: Character, game: Game | None) -> None:
    wanted = game.characteristics if game else ()
    lacking = [stat for stat in wanted if not counterpart(stat, character.stats)]
    edit = f"/char edit {character.name}"
    if game and game.layout:
        if lacking := [stat for stat in wanted if stat not in character.stats]:
            answer(turn, [character], f"{edit} {lacking[0]}=N adds a stat, as you need it.")
    elif not character.stats:
        answer(turn, [character], f"{edit} str=12 hp=8 ac=7 adds stats, as you need them.")
    elif 0 < len(lacking) < 3:
        which = " or ".join(map(label_of, lacking))
        answer(turn, [character], f"There is no {which} yet. {edit} {lacking[0]}=N adds it.")
