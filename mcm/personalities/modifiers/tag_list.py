"""The room's public list of tags, and those that leaders add to it."""

from collections.abc import Iterator
from typing import Literal

from mcm.dice import DiceError, parse
from mcm.personalities.characters import TITLES
from mcm.personalities.characters.stats import find_game
from mcm.personalities.creatures import VITALS
from mcm.personalities.modifiers.data import TagData, TagsReply
from mcm.personalities.modifiers.ledger import in_force, modifiers
from mcm.personalities.tags import is_a_rolls_own, room_tags, tag_id
from mcm.plugin import GAME, TAGS, Name, Refusal, Tag, Turn, quoted

MOST_TAGS = modifiers.limit("tags", 100, "added tags in a room")
MOST_LISTED = 1000

LOWER_IS_BETTER = modifiers.state("tag", bool)
_KEY = "tag:"


@modifiers.provides(TAGS)
def added_tags(turn: Turn) -> Iterator[Tag]:
    for key, lower in LOWER_IS_BETTER.all(turn).items():
        yield Tag(key.removeprefix(_KEY), lower_is_better=lower)


@modifiers.command("/tags", example="/tags")
def list_tags(turn: Turn) -> None:
    """List the tags that a veiled roll can have, as in /rv 1d20+5 save."""
    tags = [tag for _, tag in sorted(room_tags(turn).items())][:MOST_LISTED]
    listed = ", ".join(tag.name + " (lower is better)" * tag.lower_is_better for tag in tags)
    turn.reply(f"Tags: {listed}", TagsReply(tags=[tag.name for tag in tags]))


@modifiers.command("*tag add", example="*tag add sanity")
def add_tag(turn: Turn, name: Name, better: Literal["higher", "lower"] | None = None) -> None:
    """Add a tag to the public list, and say whether a higher or a lower total is better.

    If you don't say, higher is better, except in a game that rolls under a d100. The tag may be the
    name of a stat that you added to the sheets, to say which way that stat is rolled.
    """
    tag, game = tag_id(name), find_game(turn, GAME.get(turn))
    if tag in room_tags(turn) and (tag in TITLES or is_a_rolls_own(turn, tag) or not better):
        raise Refusal(f"{tag} is a tag already. /tags lists them.")
    if tag in VITALS:
        raise Refusal(f"{tag} is a number of every creature's, and can't be a tag. Pick another.")
    better = better or ("lower" if game and game.rolls_under == 100 else "higher")
    if not _can_follow_dice(tag):
        raise Refusal(f"After dice, {quoted(tag)} would be read as notation. Pick another word.")
    LOWER_IS_BETTER.put(turn, _KEY + tag, better == "lower")
    turn.check_limit(MOST_TAGS, LOWER_IS_BETTER.count(turn), "*tag remove one first.")
    turn.tell_room(
        f"{tag} is now a tag, where {better} is better. Roll it like this: /rv 1d20 {tag}",
        TagData(kind="tag", name=tag),
    )


@modifiers.command("*tag remove", example="*tag remove sanity")
def remove_tag(turn: Turn, name: str) -> None:
    """Take a tag that a leader added off the list. Its modifiers stay until you remove them."""
    tag = tag_id(name)[:64]
    if LOWER_IS_BETTER.get(turn, _KEY + tag) is None:
        raise Refusal(f"{tag} is not a tag that a leader added. /tags lists all.", "not_found")
    LOWER_IS_BETTER.remove(turn, _KEY + tag)
    turn.tell_room(f"{tag} is no longer a tag.", TagData(kind="tag", name=tag))
    idle = [str(each.id) for each in in_force(turn) if each.tag == tag]
    if idle and tag not in room_tags(turn):
        turn.reply_secret(f"No roll can reach these modifiers now: {', '.join(idle)}.")


def _can_follow_dice(tag: str) -> bool:
    try:
        return parse(f"1d20 {tag}").comment == tag
    except DiceError:
        return False
