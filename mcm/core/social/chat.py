"""Talking: chat, emotes, quotes and the voices that they are spoken in."""

import unicodedata
from collections.abc import Callable

from msgspec.structs import replace

from mcm.core.engine.arguments import Text
from mcm.core.engine.hooks import NAMED, SAID
from mcm.core.engine.personality import Hook, Personality
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import Event, Form, speaker, unmarked
from mcm.core.model.kinds import THREADS_KIND
from mcm.core.model.names import skeleton
from mcm.core.model.spelling import normalized
from mcm.core.model.text import clean, cut_short, indented
from mcm.core.social.data import PostData, Quote
from mcm.core.social.leak_guard import guard_post

chat = Personality("chat", "Talk")

LONGEST_POST = chat.limit("chat-characters", 10_000, "characters in a post")
LONGEST_VOICE = chat.limit("voice-characters", 64, "characters in the name of a voice")
LONGEST_QUOTE = 80
POST_TYPES = ("say", "emote", "whisper", "story")

VOICE: Hook[Callable[[Turn], str | None]] = Hook("voice")
"""The name under which the player's ordinary posts appear, or None for their own."""

_VOICE_PUNCTUATION = " '’-_.,&#!?・"
_BRACKETS = set("<>()[]{}")


def post_form(type: str, sender: str, data: PostData) -> Form:
    """How a post reads, given its data."""
    if type == "say" and len(data) == 1 and "body" in data:
        return Form(type, f"<{sender}> {indented(data['body'])}", data)  # Most posts.
    if "body" not in data:
        words = f"(deleted by {data['by']})"
    else:
        words = indented(data["body"])
        if "ooc" in data:
            words = f"(OOC) {words}"
        if "edited" in data:
            words += " (edited)"
        if "reply" in data:
            words = f"({_quoting(data['reply'])}) {words}"
    who = speaker(sender, data)
    if type == "emote":
        return Form(type, f"* {who} {words}", data)
    if type == "whisper":
        return Form(type, f"[whisper] {sender} to {data['to']}: {words}", data)
    if type == "story":
        return Form(type, f"[story] ({sender}) {words}", data)
    return Form(type, f"<{who}> {words}", data)


def quote_of(event: Event, form: Form) -> Quote:
    """The start of a line on one line, as a reply shows it. It holds no quote of its own."""
    quote: Quote = {"id": event.id, "from": event.sender}
    words = (form.data or {}).get("body") if is_post(form) else unmarked(form.type, form.text)
    if words is not None:
        quote["text"] = cut_short(" ".join(words[: 8 * LONGEST_QUOTE].split()), LONGEST_QUOTE)
    return quote


def _quoting(quote: Quote) -> str:
    words = f'"{quote["text"]}"' if "text" in quote else "deleted"
    return f"re {quote['from'] or 'the host'}: {words}"


def is_post(form: Form) -> bool:
    """Whether someone typed it as chat. A scenario's story lines are not posts."""
    data = form.data or {}
    typed = form.type != "story" or data.get("kind") == "narration"
    return form.type in POST_TYPES and typed and ("body" in data or "deleted" in data)


def checked_post(turn: Turn, words: str) -> str:
    if len(words) > turn.world.limits[LONGEST_POST]:
        turn.check_limit(LONGEST_POST, len(words), "Send it in parts.")
    words = clean(words)
    guard_post(turn, words)
    return words


def checked_voice(turn: Turn, name: str) -> str:
    """A name that can't close its brackets early or pass for another member."""
    turn.check_limit(LONGEST_VOICE, len(name), "Use a shorter name.")
    name = " ".join(normalized("NFC", name).split())
    shape = skeleton(name)
    if not name[:1].isalnum() or not all(map(_may_be_in_voice, name)) or _BRACKETS & set(shape):
        raise Refusal(
            "A voice's name starts with a letter or digit, and may also hold spaces and "
            "' - _ . , & # ! ? but no brackets or other signs."
        )
    member = turn.roster.looking_like(name)
    if member and member.id != turn.account.id:
        raise Refusal(
            f"That voice would pass for the member {member.name}. Use another name, "
            f'such as "{member.name} the Bold".',
            "denied",
        )
    return name


def _may_be_in_voice(character: str) -> bool:
    if character in _VOICE_PUNCTUATION:
        return True
    draws_nothing = "FILLER" in unicodedata.name(character, "")
    return unicodedata.category(character)[0] in "LMN" and not draws_nothing


def say(
    turn: Turn, words: str, *, type: str = "say", voice: str | None = None, ooc: bool = False
) -> None:
    """Post to the whole room as a `say`, `emote` or `story`. The account's name always shows.

    `voice` is a name to speak under; without it, and unless `ooc`, the VOICE hook is asked.
    """
    post(turn, words, {"ooc": True} if ooc else {}, type, voice)


def post(
    turn: Turn,
    words: str,
    more: PostData,
    type: str = "say",
    voice: str | None = None,
    calling: str | None = None,
) -> Event:
    """`say`, with more data. `calling` is the id of a member who counts as mentioned."""
    words = checked_post(turn, words)
    data: PostData = {"body": words, **more}
    hooks = turn.world.rules.by_hook
    if type == "story" and "ooc" not in data:
        data["kind"] = "narration"
    elif "ooc" not in data:
        for usual_voice in hooks[VOICE]:
            voice = usual_voice(turn) if voice is None else voice
        if voice is not None:
            data["voice"] = checked_voice(turn, voice)
    event = turn.emit(everyone=post_form(type, turn.account.name, data))
    if (named := members_named(turn, words)) or calling:
        event = turn.events[-1] = replace(event, named=(*named, calling) if calling else named)
    if THREADS_KIND in turn.room.state:
        turn.lens.is_aloud = True
    for hook in hooks[SAID]:
        hook(turn, words)
    return event


def members_named(turn: Turn, words: str) -> tuple[str, ...]:
    """Worked out as the post is made, since characters come and go."""
    named: list[str] = []
    for hook in turn.world.rules.by_hook[NAMED]:
        named += hook(turn, words)
    return tuple(sorted(set(named))) if named else ()


@chat.command("/me", "/em", first=True, example="/me draws her sword")
def emote(turn: Turn, text: Text) -> None:
    """Act something out."""
    say(turn, text, type="emote")
