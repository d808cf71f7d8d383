"""Which modifiers reach a roll."""

from collections.abc import Iterator, Mapping

from mcm.personalities.characters import SHEETLESS, playing
from mcm.personalities.characters.inventory import holder_id
from mcm.personalities.characters.roster import HIDDEN_SHEETS, owned_by
from mcm.personalities.checks.hidden import SHEET_TAG
from mcm.personalities.creatures import SHEET, Creature, item_key
from mcm.personalities.fights import MONSTER, action_in_use
from mcm.personalities.fights.state import MONSTERS
from mcm.personalities.modifiers.aims import AC, OF_AN_ACTION, armour_tag
from mcm.personalities.modifiers.bearers import Bearer, bearer_of
from mcm.personalities.modifiers.ledger import MODIFIERS, modifiers
from mcm.personalities.modifiers.model import DISGUISE, EVERYONE, ITEMS, SOURCE, Modifier, bearer_in
from mcm.personalities.tags import is_among, meaning_of
from mcm.plugin import HIDDEN, TracedPart, Turn, fold, remembered

AT = "at:"
"""Starts the tag by which an attack names its target."""


@modifiers.provides(HIDDEN)
def parts_for_a_roll(turn: Turn, roller: str, tags: tuple[str, ...]) -> list[TracedPart]:
    """A better AC of an attack's target is a worse attack, and looks like one in every way."""
    if not MODIFIERS.count(turn):
        return []
    # A check names its character, who need not be the one that the roller plays.
    as_played = not any(tag.startswith(SHEET_TAG) for tag in tags)
    own = [
        each
        for each in _borne_by(turn, roller, as_played=as_played)
        if each.tag != AC and is_among(each.tag, tags) and _suits_the_action(turn, each, roller)
    ]
    targets = (tag.removeprefix(AT) for tag in tags if tag.startswith(AT))
    armour = [each for target in targets for each in _borne_by(turn, target) if each.tag == AC]
    if not own and not armour:
        return []
    known = meaning_of(turn, [tags[0], *(each.tag for each in own)])
    sign = -1 if known[tags[0]].lower_is_better else 1
    gains = [(each, each.gain(known[each.tag])) for each in own]
    gains += [(each, -each.gain(armour_tag(turn))) for each in armour]
    return [
        TracedPart(sign * gain, each.title, f"{SOURCE}{each.id}")
        for each, gain in sorted(gains, key=lambda pair: pair[0].id)
    ]


def bearers_for(turn: Turn, roller: str, *, as_played: bool = True) -> set[str]:
    """The targets whose modifiers count for this roller."""
    if roller.startswith(MONSTER):
        monster = MONSTERS.get(turn, roller)
        guise = [f"{DISGUISE}{fold(monster.name)[:64]}"] if monster else []
        return {roller, roller.rpartition(":")[0], *guise}
    played = playing(turn, roller) if as_played else None
    return {bearer_in(roller), EVERYONE, *([holder_id(played)] if played else [])}


def wielded_with(modifier: Modifier, holder: Bearer) -> list[str] | None:
    """The actions that an item's modifier is narrowed to. None if it counts for any."""
    if modifier.tag not in OF_AN_ACTION:
        return None
    wanted = item_key(modifier.action)
    named = [each.name for each in holder.actions if item_key(each.name) == wanted]
    its = named or [each.name for each in holder.actions_of(modifier.item)]
    return its if its or modifier.action or modifier.weapon else None


@remembered
def _keys_by_bearer(turn: Turn) -> Mapping[str, list[str]]:
    """Those on items are under `ITEMS`, whoever holds them."""
    keys: dict[str, list[str]] = {}
    for key in MODIFIERS.keys(turn):
        bearer = ITEMS if key.startswith(ITEMS) else bearer_in(key.rpartition("/")[0])
        keys.setdefault(bearer, []).append(key)
    return keys


def _borne_by(turn: Turn, roller: str, *, as_played: bool = True) -> Iterator[Modifier]:
    """It decodes only those that their keys can't rule out, as a fireball asks for each target."""
    bearers, keys = bearers_for(turn, roller, as_played=as_played), _keys_by_bearer(turn)
    filed = sorted(key for bearer in bearers for key in keys.get(bearer, ()))
    on_items = keys.get(ITEMS, [])
    holder = _holder(turn, roller) if on_items else None
    carried = holder.stacks if holder else {}
    for key in filed + on_items * bool(carried):
        each = MODIFIERS.get(turn, key)
        is_borne = each and each.holds_for(roller) and each.bearer in bearers
        if (
            each
            and is_borne
            and each.holds_in(turn.thread)
            and (not each.item or item_key(each.item) in carried)
        ):
            yield each


def _suits_the_action(turn: Turn, modifier: Modifier, roller: str) -> bool:
    """A roll that names no action, such as /rh, could be with the cursed weapon, and so it is."""
    action = action_in_use(turn)
    if action is None:
        return not modifier.action
    names = [modifier.action] if modifier.action else None
    if modifier.item and (holder := _holder(turn, roller)):
        names = wielded_with(modifier, holder)
    return names is None or item_key(action.name) in map(item_key, names)


def _holder(turn: Turn, roller: str) -> Bearer | None:
    """The creature that rolls under this id."""
    creature: Creature | None
    if roller.startswith(MONSTER):
        creature = MONSTERS.get(turn, roller)
    elif f"/{SHEET}" in roller:
        owner = roller.partition("/")[0]
        sheets = [*owned_by(turn, owner), *(() if owner else HIDDEN_SHEETS.all(turn).values())]
        creature = next((each for each in sheets if each.roller_id == roller), None)
    else:
        creature = playing(turn, roller) or SHEETLESS.get(turn, roller)
    return bearer_of(creature, roller) if creature else None
