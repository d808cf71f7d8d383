"""Changing a sheet. The room hears of all but its vitals, unless it is hidden."""

import re
from dataclasses import dataclass, field

from msgspec.structs import replace

from mcm.personalities.characters.assignments import (
    Assignment,
    read_assignments,
    without_shorthands,
)
from mcm.personalities.characters.casting import casting_in, names_casting
from mcm.personalities.characters.combat import HealthChange, as_it_stands, combat
from mcm.personalities.characters.derived import game_for, number_of
from mcm.personalities.characters.handing import hand_over
from mcm.personalities.characters.lookups import hold_back_a_secret_name
from mcm.personalities.characters.outfit import as_its_game_has_it
from mcm.personalities.characters.roster import (
    Character,
    character_name,
    characters,
    controlled,
    find_character,
    reread,
    save,
)
from mcm.personalities.characters.stats import (
    DEFENCES,
    HEALTH,
    LARGEST_EXTRA,
    NONE,
    as_id,
    bounds_of,
    find_game,
    held_to,
    in_game_order,
    label_of,
    own_or_counterpart,
    score,
    stat_id,
)
from mcm.personalities.characters.wording import announce, answer, value_in_words
from mcm.personalities.creatures import VITALS, read_defences
from mcm.plugin import Game, Refusal, Text, Turn, has_sign, quoted, whole_number

_USE_WHO = "To change a hidden character, name it with who=."
_WHO_LAST = re.compile(r"""(?:^|\s)who=(?:["“]([^"”]*)["”]|(\S+))$""", re.IGNORECASE)


@characters.command(
    "/char edit",
    example="/char edit str=15 xp+=300",
    usage="[NAME] STAT=N|none STAT+=N STAT-=N… [resist=…] [immune=…] [vulnerable=…]",
    secret=True,
)
def edit_stats(turn: Turn, changes: Text | None = None, *, who: str | None = None) -> None:
    """Set a character's stats, change them by an amount, or add new ones.

    STAT=none removes a stat that was added. Without a name, it changes the character that you play.
    Leaders may name anyone's. The room is told of every change except those to hit points and
    armour class.
    """

    def is_name(words: str) -> bool:
        return find_character(turn, words, hidden_too=turn.player.leader) is not None

    alone, assigned = read_assignments(turn, changes or "", is_name)
    words = [each.text for each in alone]
    who = next((each.value for each in assigned if as_id(each.word) == "who"), who)
    assigned = [each for each in assigned if as_id(each.word) != "who"]
    if not assigned and len(words) > 1:
        words, assigned = words[:-2], read_assignments(turn, "=".join(words[-2:]), is_name)[1]
    if not assigned:
        raise Refusal("Say what to change, as in /char edit str=15 xp+=300.")
    if words and who:
        raise Refusal(f"Name the character once: {quoted(' '.join(words))} or who=.")
    change_stats(turn, controlled(turn, " ".join(words) or who), assigned)


@dataclass
class _Edit:
    character: Character
    game: Game | None
    news: list[tuple[str, bool]] = field(default_factory=list)
    """Each change in words, and whether everyone may hear it."""
    health: dict[str, Assignment] = field(default_factory=dict)
    hints: list[str] = field(default_factory=list)


def change_stats(turn: Turn, character: Character, assigned: list[Assignment]) -> None:
    edit = _Edit(as_its_game_has_it(turn, character), game_for(turn, character))
    for each in without_shorthands(turn, assigned, character.stats):
        if each.field in DEFENCES and not each.is_number:
            _change_defences(edit, each)
        elif names_casting(each):
            edit.character = replace(edit.character, casting=casting_in(each))
            edit.news.append((f"casting {edit.character.casting.upper() or NONE}", True))
        elif each.field in ("hidden", "henchman") and not each.is_number:
            raise Refusal(f"{each.field} is no stat. Use *characters hide, or /char henchman.")
        elif (stat := stat_id(each.word)) in HEALTH and each.value.lower() != NONE:
            edit.health[stat] = each
        else:
            _change_stat(
                turn, edit, own_or_counterpart(edit.game, stat, edit.character.stats), each
            )
    changed = save(
        turn,
        edit.character if edit.health else as_its_game_has_it(turn, edit.character),
        was=character,
    )
    if edit.health:
        combat(turn).change_health(turn, changed, _health_change(turn, edit))
        changed = reread(turn, changed) or changed

    def news(stats: object, to_keeper: bool) -> str:
        told = [words for words, public in edit.news if public or to_keeper]
        return f"changes {changed.name}: {', '.join(told)}." if told else ""

    if edit.news:
        announce(turn, changed, news)
    if edit.hints:
        answer(turn, [changed], " ".join(edit.hints[:3]))


def with_stat(turn: Turn, character: Character, stat: str, value: int) -> Character:
    stats = character.stats | {stat: value}
    return replace(character, stats=in_game_order(find_game(turn, character.game), stats))


def add_to_stat(turn: Turn, character: Character, stat: str, amount: int) -> tuple[int, int]:
    """For a rule, which is never refused: it stops at the stat's bounds. Give the old and new."""
    game = game_for(turn, character)
    stat = own_or_counterpart(game, stat, character.stats)
    old = number_of(turn, character, stat)
    if old is None and stat in VITALS and (stat != "temp_hp" or character.hp is None):
        raise Refusal(f"{character.name} has no {'ac' if stat == 'ac' else 'hit points'}.")
    new = held_to(game, stat, (old or 0) + amount)
    if stat not in HEALTH:
        save(turn, with_stat(turn, character, stat, new), was=character)
        return old or 0, new
    changes = {"hp": HealthChange(by=amount), "max_hp": HealthChange(most=new)}
    combat(turn).change_health(turn, character, changes.get(stat, HealthChange(temp=new)))
    return old or 0, number_of(turn, reread(turn, character) or character, stat) or 0


def _change_defences(edit: _Edit, typed: Assignment) -> None:
    defences = read_defences(edit.character.defences, typed.field, typed.operator, typed.value)
    edit.character = replace(edit.character, defences=defences)
    edit.news.append(
        (f"{typed.field} {' and '.join(getattr(defences, typed.field)) or NONE}", True)
    )


def _change_stat(turn: Turn, edit: _Edit, stat: str, typed: Assignment) -> None:
    character, label = edit.character, label_of(stat, edit.game)
    old = character.max_hp if stat == "max_hp" else character.stats.get(stat)
    game = find_game(turn, character.game)
    is_score = game is not None and stat in game.characteristics
    if typed.value.lower() != NONE or typed.sign:
        is_signed = bool(game and game.layout and game.layout.written == "signed")
        if is_score and old is not None and has_sign(typed.value) and not (typed.sign or is_signed):
            raise Refusal(
                f"{label} is {old}. Give its new value, with no + or -; {stat}+=1 adds to it."
            )
        old = number_of(turn, character, stat) if typed.sign else old
        new = _new_value(edit, stat, typed, old, from_nothing=not is_score and stat != "ac")
        edit.character = with_stat(turn, character, stat, new)
        before = "new" if old is None else f"was {value_in_words(game, stat, old)}"
        words = f"{label} {value_in_words(game, stat, new)} ({before})"
    elif old is None:
        raise Refusal(f"{character.name} has no {label} to take off.")
    elif is_score:
        raise Refusal(f"{label} can't be taken off: only an extra stat can.")
    else:
        gone = dict.fromkeys(HEALTH if stat == "hp" else (stat,))
        uncapped = stat == "max_hp" or (character.uncapped and stat != "hp")
        edit.character = replace(character.with_stats(**gone), uncapped=uncapped)
        words = f"no more {label}"
    edit.news.append((words, stat not in VITALS))


def _new_value(
    edit: _Edit, stat: str, typed: Assignment, old: int | None, *, from_nothing: bool
) -> int:
    label = label_of(stat, edit.game)
    if not typed.sign:
        new = score(stat, typed.value, edit.game)
        if has_sign(typed.value) and (new > 0 or old is not None):
            by = f"{stat}{'-=' if new < 0 else '+='}{abs(new)}"
            edit.hints.append(f"That set {label} to {new}. {by} changes it by that much.")
        return new
    amount = _amount(stat, typed)
    if old is None and (amount < 0 or not from_nothing):
        raise Refusal(f"{edit.character.name} has no {label} yet. Set it first, with {stat}=N.")
    least, most = bounds_of(stat, edit.game)
    if not least <= (old or 0) + amount <= most:
        raise Refusal(f"{label} is {old or 0}, and must stay within {least} to {most}.")
    return (old or 0) + amount


def _amount(stat: str, typed: Assignment) -> int:
    try:
        return typed.sign * whole_number(typed.value, -LARGEST_EXTRA, LARGEST_EXTRA)
    except Refusal as refusal:
        raise Refusal(f"{label_of(stat)}: {refusal.text}") from None


def _health_change(turn: Turn, edit: _Edit) -> HealthChange:
    now, typed = as_it_stands(turn, edit.character), dict(edit.health)
    by = _amount("hp", typed.pop("hp")) if "hp" in typed and typed["hp"].sign else 0
    olds = {"hp": now.hp, "max_hp": now.max_hp, "temp_hp": now.temp_hp}
    new = {s: _new_value(edit, s, each, olds[s], from_nothing=False) for s, each in typed.items()}
    hp, most = new.get("hp"), new.get("max_hp")
    if hp is not None and most is not None and hp > most:
        raise Refusal(f"hp {hp} is above max_hp {most}. Change one of them.")
    if now.hp is None:
        if hp is None and most is None:
            raise Refusal(f"{now.name} has no hit points yet. Set them first, with hp=12.")
        most = most or max(1, hp or 0)
    return HealthChange(hp, most, new.get("temp_hp"), by)


@characters.command("/char rename", example="/char rename Bridla the Bold", secret=True, deed=False)
def rename(turn: Turn, *new_name: str, who: str | None = None) -> None:
    """Give the character that you play a new name."""
    if not new_name:
        raise Refusal("Give the new name, as in /char rename Bridla the Bold.")
    was = controlled(turn, who)
    if not was.secret:
        hold_back_a_secret_name(turn, " ".join(new_name), _USE_WHO)
    renamed = hand_over(turn, replace(was, name=character_name(" ".join(new_name))), was)
    announce(turn, renamed, lambda *_: f"renames {was.name} to {renamed.name}.")


@characters.command(
    "/char note",
    "/char notes",
    example="/char note Thief, afraid of geese",
    usage="[who=NAME] TEXT",
    deed=False,
)
def write_notes(turn: Turn, text: Text, *, who: str | None = None) -> None:
    """Write the notes on your sheet, which anyone can read. The word none clears them."""
    if last := _WHO_LAST.search(text[-100:]):
        who, text = last[1] or last[2], text[: -len(last[0])]
    if "who=" in text.lower():
        raise Refusal("Put who=NAME before the note, and a name of several words in quotes.")
    was = controlled(turn, who)
    if not was.secret:
        hold_back_a_secret_name(turn, text, _USE_WHO)
    notes = "" if text.strip().lower() == NONE else " ".join(text.split())
    news = f"notes on {was.name}: {notes}" if notes else f"clears {was.name}'s notes."
    announce(turn, save(turn, replace(was, notes=notes), was=was), lambda *_: news)
