"""Who has a character: playing, giving, hiding and retiring one."""

from msgspec.structs import replace

from mcm.personalities.characters.handing import hand_over
from mcm.personalities.characters.inventory import tell_of_items
from mcm.personalities.characters.roster import (
    Character,
    character_meant,
    character_named,
    characters,
    controlled,
    find_character,
    given_to,
    hidden_away,
    is_played,
    playing,
    remove,
)
from mcm.personalities.characters.wording import (
    Scores,
    after_a_colon,
    announce,
    answer,
    is_free_for,
    owner_name,
    scores_in_words,
)
from mcm.plugin import Member, Refusal, Text, Turn


@characters.command("/char play", "/char take", example="/char play Bridla", deed=False)
def switch(turn: Turn, name: Text) -> None:
    """Play another of your characters, or take one from the file that has no owner."""
    player, was = turn.player, _in_sight(turn, name)
    if was.owner != player.id and not is_free_for(player, was):
        raise Refusal(
            f"{was.name} is {owner_name(turn, was)}'s. "
            "A leader can hand it over with *characters give.",
            "denied",
        )
    if is_played(turn, was):
        turn.reply(f"You already play {was.name}.")
        return
    taken = hand_over(turn, given_to(was, player), was, plays=True)
    announce(turn, taken, lambda stats, _: f"now plays {taken.name}{after_a_colon(stats)}.")


@characters.command(
    "/char henchman", example="/char henchman Rolf", usage="NAME [on|off]", deed=False
)
def mark_henchman(turn: Turn, name: Text) -> None:
    """Have a character of yours, or a free one, go along with the one that you play.

    A henchman is one of the party, and joins its fights. off leaves it at home.
    """
    start, _, last = name.rpartition(" ")
    has_switch = bool(start) and last.lower() in ("on", "off")
    goes = not has_switch or last.lower() == "on"
    player, was = turn.player, _in_sight(turn, start if has_switch else name)
    owned = given_to(was, player) if goes and is_free_for(player, was) else None
    marked = replace(owned or controlled(turn, was.name), henchman=goes)
    if not marked.owner:
        raise Refusal(f"Nobody owns {was.name}. *characters give PLAYER NAME comes first.")
    if goes and is_played(turn, was):
        raise Refusal(f"{was.name} is being played. /char play another first.")
    news = f"{'takes' if goes else 'no longer takes'} {was.name} along as a henchman."
    announce(turn, hand_over(turn, marked, was), lambda *_: news)


@characters.command("/char retire", example="/char retire Bridla", secret=True, deed=False)
def retire(turn: Turn, name: Text) -> None:
    """Remove a character of yours for good. Leaders may retire anyone's."""
    # It can't be undone, so the start of a name won't do.
    character = controlled(turn, character_named(turn, name, hidden_too=turn.player.leader).name)
    remove(turn, character)
    tell_of_items(turn, character, None)

    def news(stats: Scores, to_keeper: bool) -> str:
        # The scores stay in the history, so that a slip can be mended with /char new.
        return f"retires {character.name}{f' ({scores_in_words(stats)})' if stats else ''}."

    announce(turn, character, news, "retired")


@characters.command("*characters give", example="*characters give alice Bridla", deed=False)
def give(turn: Turn, player: Member, name: Text) -> None:
    """Make a member the owner of a character."""
    was = _in_sight(turn, name)
    plays = playing(turn, player.id) is None and not was.henchman
    given = hand_over(turn, given_to(was, player), was, plays=plays)
    announce(turn, given, lambda *_: f"gives {given.name} to {player.name}.")


@characters.command("*characters hide", example="*characters hide Vex", secret=True, deed=False)
def hide(turn: Turn, name: Text) -> None:
    """Hide a character of a leader's, or one with no owner. Players find no sign of it."""
    was = character_meant(turn, name)
    if was.secret:
        answer(turn, [was], f"{was.name} is hidden already.")
        return
    check_may_hide(turn, was)
    hidden = hand_over(turn, hidden_away(was), was)
    announce(turn, hidden, lambda *_: f"hides {was.name}. What players have seen of it stays seen.")


@characters.command(
    "*characters show",
    "*characters reveal",
    example="*characters show Vex",
    secret=True,
    deed=False,
)
def show(turn: Turn, name: Text) -> None:
    """Stop hiding a character. Anyone in the room can then read its stats and notes."""
    was = character_meant(turn, name)
    if not was.secret:
        turn.reply(f"{was.name} is not hidden. /char find {was.name} shows the sheet.")
        return
    if find_character(turn, was.name):
        raise Refusal(
            f"The file has another {was.name}. "
            f'Rename the hidden one first: /char rename NEW who="{was.name}".'
        )
    shown = replace(was, secret=False)
    if owner := turn.find_member(was.owner_name):
        shown = given_to(shown, owner)
    shown = hand_over(turn, shown, was)
    announce(turn, shown, lambda stats, _: f"brings in {shown.name}{after_a_colon(stats)}.")


def check_may_hide(turn: Turn, character: Character) -> None:
    owner = turn.member(character.owner)
    if owner and not owner.leader:
        raise Refusal(
            f"{character.name} is {owner.name}'s, and only a leader's character or a free one can "
            "be hidden. *characters give takes it over."
        )


def _in_sight(turn: Turn, name: str) -> Character:
    character = character_meant(turn, name)
    if character.secret:
        raise Refusal(
            f"{character.name} is hidden, and that would give it away. who= rolls for it in "
            f"secret, and *characters show {character.name} brings it in."
        )
    return character
