"""Keeps what each modifier did to the rolls that the room saw, and tells it when it is over.

The story holds no die, no id and no number of a monster's. Each of its lines could have come from
a game with no other modifier in it, so it gives none away.
"""

from collections.abc import Collection

from msgspec.structs import replace

from mcm.personalities.modifiers.bearers import Bearers
from mcm.personalities.modifiers.data import TurnedRoll, UnveiledData
from mcm.personalities.modifiers.ledger import (
    STORIES,
    Counted,
    Story,
    finished,
    in_force,
    modifiers,
    story_of,
)
from mcm.personalities.modifiers.model import SOURCE, Modifier
from mcm.personalities.modifiers.reading import picked
from mcm.personalities.phrases import cut_short
from mcm.personalities.plurals import counted
from mcm.plugin import TOUCHED, UNDONE, Line, Refusal, Text, Touch, Turn, quoted

MOST_TOLD = modifiers.limit("unveiled-rolls", 20, "changed rolls that *unveil quotes")

_LONGEST_LINE = 300
_MOST_UNDOABLE = 40
_VERDICTS = ("hit", "success", "rank")


@modifiers.provides(TOUCHED)
def note_roll(turn: Turn, touch: Touch) -> None:
    if not touch.source.startswith(SOURCE):
        return
    id = touch.source.removeprefix(SOURCE)
    story = replace(STORIES.get(turn, id) or Story(), unveiled=False)
    story = replace(story, touched=story.touched + 1, withheld=story.withheld + touch.betrays)
    lines = None
    if touch.without and not touch.betrays and _is_turned(touch.line, touch.without):
        lines = _short(touch.line), _short(touch.without)
        rolls = (*story.rolls, lines)
        kept = rolls[max(0, len(rolls) - turn.limit(MOST_TOLD)) :]
        story = replace(story, turned=story.turned + 1, rolls=kept)
    latest = (*story.latest, Counted(touch.event, touch.betrays, lines))
    STORIES.put(turn, id, replace(story, latest=latest[-_MOST_UNDOABLE:]))


@modifiers.provides(UNDONE)
def strike_undone_rolls(turn: Turn, states: Collection[object]) -> None:
    undone = set(turn.undone)
    for id, story in STORIES.all(turn).items():
        if struck := [each for each in story.latest if each.event in undone]:
            turned = [each.turned for each in struck if each.turned]
            rolls = list(reversed(story.rolls))
            for lines in turned:
                if lines in rolls:
                    rolls.remove(lines)
            story = replace(
                story,
                touched=story.touched - len(struck),
                turned=story.turned - len(turned),
                withheld=story.withheld - sum(each.withheld for each in struck),
                rolls=tuple(reversed(rolls)),
                latest=tuple(each for each in story.latest if each not in struck),
            )
            STORIES.put(turn, id, story)


def _is_turned(line: Line, without: Line) -> bool:
    """A roll that has a verdict is turned only if that changed."""
    one, other = line.data or {}, without.data or {}
    verdicts = [key for key in _VERDICTS if one.get(key) is not None]
    return not verdicts or any(one[key] != other.get(key) for key in verdicts)


def _short(line: Line) -> str:
    return cut_short(" ".join(line.text.split()), _LONGEST_LINE)


@modifiers.command("*unveil", example="*unveil 1", usage="ID|REASON", secret=True, deed=False)
def unveil(turn: Turn, id: Text) -> None:
    """Tell the room of a hidden modifier that is over, and which rolls it changed.

    This can't be undone. The modifier must have been removed, run out or been switched off, and
    *mods finished lists those that ended. Other modifiers and the dice stay secret.
    """
    bearers = Bearers(turn)
    modifier = _finished_one(turn, id, bearers)
    story = story_of(turn, modifier)
    about = _about(modifier, bearers)
    title = modifier.reason or modifier.item or "a hidden modifier"
    lines = [f"Unveiled: {title} ({modifier.change}, on {about}) {_tally(story)}"]
    lines += [f"{line}\n  without it: {without}" for line, without in story.rolls]
    data = UnveiledData(
        kind="unveiled",
        reason=modifier.reason,
        about=about,
        tag=modifier.tag,
        amount=modifier.amount,
        direction=modifier.direction,
        touched=story.touched,
        turned=story.turned,
        rolls=[TurnedRoll(text=line, without=without) for line, without in story.rolls],
    )
    if modifier.item:
        data["item"] = modifier.item
    turn.tell_room("\n".join(lines), data)
    STORIES.put(turn, str(modifier.id), replace(story, unveiled=True))
    if remarks := _remarks(story):
        turn.reply_secret(remarks)


def _finished_one(turn: Turn, which: str, bearers: Bearers) -> Modifier:
    standing = in_force(turn, bearers)
    over = [each.modifier for each in finished(turn, bearers)]
    meant = picked([*over, *standing], which)
    done = [each for each in meant if each in over or not each.on]
    if len(done) > 1:
        listed = "".join(f"\n{each.id}: {each}" for each in done[-10:])
        raise Refusal(f"*unveil tells of one modifier at a time. Give the id of one:{listed}")
    if done:
        return done[0]
    if meant:
        id = meant[0].id
        raise Refusal(
            f"Modifier {id} is still in force, so players could dodge it or read it from their "
            f"rolls. End it first with *mod remove {id} or *mod off {id}."
        )
    raise Refusal(
        f"There is no finished modifier {quoted(which)}. *mods finished lists them.", "not_found"
    )


def _about(modifier: Modifier, bearers: Bearers) -> str:
    """A monster or a hidden character is named only by the rolls that the room saw."""
    if modifier.item:
        return "an item" if modifier.title == modifier.item else f"the item {modifier.item}"
    name, belongs = modifier.name, modifier.belongs
    if belongs in ("monster", "kind"):
        return "a monster" if belongs == "monster" else "a kind of monster"
    if belongs == "character":
        bearer = bearers.get(modifier.bearer)
        if bearer is None or bearer.secret:
            return "a character"
        name = bearer.name
    whom = "everyone" if belongs == "everyone" else name
    return f"{whom}'s {modifier.action}" if modifier.action else whom


def _tally(story: Story) -> str:
    if not story.touched:
        return "touched no roll that the room saw."
    tally = f"turned {story.turned or 'none'} of {counted(story.touched, 'roll')}"
    if len(story.rolls) < story.turned:
        return f"{tally}. The last {len(story.rolls)}:"
    return tally + (":" if story.rolls else ".")


def _remarks(story: Story) -> str:
    remarks = []
    if story.withheld:
        remarks.append(
            f"{counted(story.withheld, 'roll')} counted as not turned, and went unquoted, as the "
            "sums would have shown another modifier."
        )
    if not story.from_the_start:
        remarks.append("It was set under MCM 1.0.0, whose rolls are not counted.")
    return " ".join(remarks)
