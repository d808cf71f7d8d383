"""Turns an entry into the creature that `*npc add` makes its monsters from."""

import re

from msgspec.structs import replace

from mcm.personalities.actions.state import LONGEST_TEXT, MOST_ACTIONS
from mcm.personalities.bestiary.finding import SOURCES, entry_of, exactly, game_played, named
from mcm.personalities.bestiary.shelves import bestiary, name_key
from mcm.personalities.characters.roster import LONGEST_NAME
from mcm.personalities.counters.state import MOST_COUNTERS
from mcm.personalities.creatures import Action, Creature
from mcm.personalities.dnd.armour import BOTH_ADD_UP_TO
from mcm.personalities.fights.npcs import KNOWN_MONSTERS, Known
from mcm.personalities.phrases import cut_short
from mcm.personalities.statblocks import GAMES_READ, Entry, says_more
from mcm.personalities.statblocks.old_school import bonus_to_hit
from mcm.plugin import GAME, Refusal, Turn

_LONGEST_NOTES = 4000


@bestiary.provides(KNOWN_MONSTERS)
def known_monster(turn: Turn, name: str, has_numbers: bool) -> Known | None:
    """A line with its own hit points means what it did before there was a starter set."""
    listed = exactly(turn, name)
    if has_numbers and (listed is None or listed.source == "starter"):
        return None
    try:
        listed = listed or named(turn, name)
    except Refusal as refusal:
        more = "For a monster of your own, give its hit points, as in hp=2d8."
        raise Refusal(f"{refusal.text} {more}", refusal.code, argument="hp") from None
    entry = entry_of(turn, listed)
    creature, warning = _for_this_game(turn, _within_limits(turn, entry))
    kind = name if name_key(name) == listed.name else as_typed(entry.name)
    left = f" Its {', '.join(entry.text_only)}: text only." * bool(entry.text_only)
    return Known(
        replace(creature, name=kind),
        entry.hit_dice,
        f"It is from {SOURCES[listed.source]}.{left}{warning}",
    )


def as_typed(name: str) -> str:
    """`Vampire, Bat Form` as a name that a list of targets can hold."""
    words = re.findall(r"[^\W_]+(?:['’-][^\W_]+)*", name)
    return " ".join(words)[:LONGEST_NAME].rstrip(" '’-").lstrip("0123456789 ") or "monster"


def _within_limits(turn: Turn, entry: Entry) -> Creature:
    creature, longest = entry.ready(), turn.limit(LONGEST_TEXT)

    def brief(action: Action) -> Action:
        return replace(action, text=cut_short(action.text, longest) if says_more(action) else "")

    traits = (f"{each.name}: {each.text}" for each in entry.traits)
    return replace(
        creature,
        actions=tuple(map(brief, creature.actions[: turn.limit(MOST_ACTIONS)])),
        counters=creature.counters[: turn.limit(MOST_COUNTERS)],
        notes=cut_short("\n".join(filter(None, (entry.about, *traits))), _LONGEST_NOTES),
    )


def _for_this_game(turn: Turn, creature: Creature) -> tuple[Creature, str]:
    """5e's armour class rises and the old school's falls, and only the latter has a THAC0."""
    game = game_played(turn)
    if creature.game == game:
        return creature, ""
    warning = f" It is a monster of {creature.game}"
    if not GAME.get(turn):
        return creature, f"{warning}, and this room has no game yet: *set game {creature.game}."
    if game not in GAMES_READ:
        return creature, f"{warning}, so check its numbers with *npc show."
    actions = tuple(
        replace(each, attack=f"{int(each.attack) + bonus_to_hit(creature):+}")
        if each.attack and re.fullmatch(r"[-+]\d+", each.attack)
        else each
        for each in creature.actions
    )
    turned = creature.with_stats(
        ac=None if creature.ac is None else BOTH_ADD_UP_TO - creature.ac,
        thac0=BOTH_ADD_UP_TO if game == "dnd" else None,
    )
    warning += ": its armour class and attacks are turned into this game's, but not its saves."
    return replace(turned, actions=actions, game=game), warning
