"""Reading, setting and moving the clock."""

from msgspec.structs import replace

from mcm.personalities.counters import RESTED, Rest
from mcm.personalities.counters.resting import resting_of
from mcm.personalities.dnd import is_old_school
from mcm.personalities.dungeon import panels
from mcm.personalities.dungeon.data import CheckRow, ReminderData, TimeData
from mcm.personalities.dungeon.durations import (
    DAY,
    HOUR,
    MINUTE,
    TURN,
    in_words,
    read_duration,
    read_moment,
)
from mcm.personalities.dungeon.state import (
    CLOCK,
    SINCE_CHECK,
    SINCE_REST,
    WATCH,
    Clock,
    Watch,
    check_mark,
    dungeon,
    in_fight,
    keep_lights,
    move_mark,
)
from mcm.personalities.dungeon.wandering import (
    check_during_a_rest,
    check_through,
    set_rule,
    tell_of_checks,
)
from mcm.personalities.dungeon.wording import reading
from mcm.personalities.fights import ROUNDS_PASS, pass_time, rules_of
from mcm.personalities.tables import table_named
from mcm.plugin import Refusal, Turn, fold, has_sign, quoted

LONGEST_STEP = dungeon.limit("step-days", 366, "days in one step of the clock")

_FLAGS = ("rest", "safe", "stop")


@dungeon.command("/time", example="/time", usage="")
def show_time(turn: Turn, *words: str) -> None:
    """Show the time in the game, and how long each light has left."""
    if words:
        raise Refusal("/time only reads the clock. A leader moves it, as in *time +10m.")
    turn.reply(panels.players_words(turn), panels.for_players(turn))


@dungeon.command(
    "*time",
    example="*time +10m",
    usage="[+10m|+1h|+3t|until 6:00] [rest] [safe] [stop] [table=NAME] | [14:30|day 2|off]",
    secret=True,
)
def move_time(turn: Turn, *words: str, table: str | None = None, at: str | None = None) -> None:
    """Let time pass: lights and timed effects run down, and *wander's secret checks are made.

    +1t is a dungeon turn of ten minutes, and `rest` is the party's hourly rest. With `safe`, no
    checks are made. With `stop`, time stops at the first encounter. Players see neither word.

    *time 14:30 sets the time of day, *time off puts the clock away, and *time alone shows it.
    """
    check_mark(turn, at)
    flags = {fold(word) for word in words} & {*_FLAGS}
    typed = " ".join(word for word in words if fold(word) not in flags)
    verb, _, rest = fold(typed).partition(" ")
    setting = rest if verb in ("set", "to") else typed.removeprefix("=")
    if table:
        named = table_named(turn, table).name
        if (watch := WATCH.get(turn) or Watch()).table != named:
            set_rule(turn, replace(watch, table=named))
    if (moment := read_moment(setting)) or verb in ("off", "reset"):
        if flags or (rest and not moment):
            raise Refusal("That sets the clock and passes no time, so it takes no other word.")
        _set(turn, moment)
    elif verb in ("until", "till"):
        _step(turn, _until(turn, rest), flags)
    elif has_sign(typed) and not fold(typed).startswith("+"):
        raise Refusal("Time only goes forward. *undo takes a step back.")
    elif verb in ("set", "to") or typed.startswith("="):
        raise Refusal(f"{quoted(setting)} is no time of day. Write 14:30, 8pm or day 3 06:00.")
    elif typed:
        _step(turn, read_duration(typed, rules_of(turn).round_seconds), flags)
    elif "rest" in flags:
        _step(turn, TURN, flags)
    elif flags:
        raise Refusal("Say how long, as in *time +8h safe. *wander safe holds for every step.")
    else:
        turn.reply_secret(panels.leaders_words(turn), panels.for_leaders(turn))


def _step(turn: Turn, seconds: int, flags: set[str]) -> None:
    """What players get follows from its length and from `rest`, and from nothing else."""
    turn.check_limit(LONGEST_STEP, -(-seconds // DAY), "Take shorter steps.")
    clock, watch = CLOCK.get(turn), WATCH.get(turn)
    if clock is None:
        clock = Clock()
        CLOCK.put(turn, "", clock)
        if watch is None:
            turn.reply_secret("*wander TABLE adds the secret check for wandering monsters.")
    is_safe = "safe" in flags or (watch is not None and watch.safe)
    checks: list[CheckRow] = []
    if watch and not is_safe and not in_fight(turn):
        checks, seconds = check_through(turn, watch, clock, seconds, stop="stop" in flags)
    resting = "rest" in flags
    _pass(turn, clock, seconds, "The party rests for" if resting else "Time passes:", rest=resting)
    if watch and checks:
        tell_of_checks(turn, watch, clock, checks)
    if seconds >= DAY or ((resting or is_safe) and seconds >= TURN):
        SINCE_REST.remove(turn)
    elif not (resting or is_safe):
        _tire(turn, seconds)


def _pass(turn: Turn, clock: Clock, seconds: int, opening: str, *, rest: bool = False) -> None:
    after = replace(clock, elapsed=clock.elapsed + seconds)
    data = TimeData(kind="time", seconds=seconds, elapsed=after.elapsed)
    if rest:
        data["rest"] = True
    turn.tell_room(f"{opening} {in_words(seconds)}. {reading(turn, after)}", data)
    move_mark(turn)
    pass_time(turn, seconds)


def _tire(turn: Turn, seconds: int) -> None:
    """Remind the leaders as a rest falls due, and again with each hour that goes without."""
    before, owed = SINCE_REST.get(turn) or 0, panels.rest_owed(turn)
    SINCE_REST.put(turn, "", before + seconds)
    now = panels.rest_owed(turn)
    if now and (now != owed or before // HOUR != (before + seconds) // HOUR):
        data = ReminderData(kind="reminder", about="rest", line="*time rest")
        turn.tell_leaders(panels.RESTS[now], data)


@dungeon.provides(ROUNDS_PASS)
def round_off_a_fight(turn: Turn, rounds: int | None) -> None:
    """In the old school a fight takes whole turns, with the binding of wounds."""
    clock = CLOCK.get(turn) if rounds is None else None
    if clock is None:
        return
    if is_old_school(turn):
        left = -clock.fought % TURN if clock.fought else TURN
        if left:
            _pass(turn, clock, left, "The fight takes the rest of its turn:")
        _tire(turn, clock.fought + left)
    CLOCK.put(turn, "", replace(CLOCK.get(turn) or clock, fought=0))


@dungeon.provides(RESTED)
def after_a_rest(turn: Turn, rest: Rest) -> None:
    SINCE_REST.remove(turn)
    if CLOCK.get(turn):
        move_mark(turn)
    check_during_a_rest(turn, resting_of(turn).seconds[rest.length] * rest.times)


def _until(turn: Turn, typed: str) -> int:
    clock, moment = CLOCK.get(turn), read_moment(typed)
    if moment is None:
        raise Refusal("Say until when, as in *time until 6:00.")
    if clock is None or clock.origin is None:
        raise Refusal("The time of day is not set. Set it first, as in *time 14:30.")
    (day, since_midnight), now = moment, clock.origin + clock.elapsed
    if day is None:
        return ((since_midnight or 0) - now) % DAY or DAY
    if (seconds := (day - 1) * DAY + (since_midnight or 0) - now) <= 0:
        raise Refusal(f"That has passed. {reading(turn, clock)}")
    return seconds


def _set(turn: Turn, moment: tuple[int | None, int | None] | None) -> None:
    """With no moment, put the clock away."""
    clock = CLOCK.get(turn)
    move_mark(turn)
    if moment is None:
        if clock is None:
            raise Refusal("The clock is not running. *time +10m starts it.")
        keep_lights(turn, ())
        for state in (CLOCK, SINCE_CHECK, SINCE_REST):
            state.remove(turn)
        data = TimeData(kind="time", seconds=0, elapsed=None)
        turn.tell_room("The clock is put away, with its lights.", data)
        return
    clock = clock or Clock()
    day, since_midnight = moment
    if since_midnight is None and clock.origin is None:
        raise Refusal(f"Give the time of day too, as in *time day {day} 08:00.")
    now = 0 if clock.origin is None else clock.origin + clock.elapsed
    start_of_day = (now // DAY if day is None else day - 1) * DAY
    now = start_of_day + (
        now % DAY // MINUTE * MINUTE if since_midnight is None else since_midnight
    )
    clock = replace(clock, origin=now - clock.elapsed)
    CLOCK.put(turn, "", clock)
    turn.tell_room(reading(turn, clock), TimeData(kind="time", seconds=0, elapsed=clock.elapsed))
