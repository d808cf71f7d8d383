"""Starting, watching and stopping runs, and choosing in one."""

from collections.abc import Iterator
from typing import Literal

from mcm.personalities.characters import playing
from mcm.personalities.scenarios.data import (
    ChosenData,
    OwnRun,
    RunData,
    ScenarioPanel,
    ScenariosReply,
)
from mcm.personalities.scenarios.playing import Scene
from mcm.personalities.scenarios.runs import (
    CHOICES,
    RUNS,
    Run,
    options_as_data,
    options_in_words,
    scenarios,
    tell,
)
from mcm.personalities.scenarios.shelf import names, shelved, sweep
from mcm.personalities.stale import check_at
from mcm.plugin import (
    PANELS,
    REMINDERS,
    Member,
    Panel,
    Refusal,
    Turn,
    bring_up,
    check_present,
    fold,
    meant_elsewhere,
)

MOST_LISTED = 200


@scenarios.command("*scenario start", example="*scenario start ferry alice")
def start(turn: Turn, name: str, player: Member, aloud: Literal["aloud"] | None = None) -> None:
    """Start a scenario for a player, even one who is away.

    They and the leaders see each line when it is reached. With `aloud`, the whole room does.
    """
    check_present(turn, player.id, player.name)
    bring_up(turn, player.id)
    scenario = shelved(turn, name)
    if running := RUNS.get(turn, player.id):
        raise Refusal(
            f"{player.name} is still in {running.name}. *scenario stop {player.name} ends that."
        )
    run = Run(scenario.name, scenario.version, player.name, bool(aloud))
    who_sees = "The whole room follows it." if aloud else "The other players don't see it."
    news = f"{turn.player.name} starts the scenario {run.name} for {player.name}. {who_sees}"
    data = RunData(kind="scenario-start", scenario=run.name, player=player.name)
    if aloud:
        turn.tell_room(news, data)
    else:
        turn.tell_with_leaders([player], news, data)
    if playing(turn, player.id) is None:
        turn.tell_with_leaders(
            [player],
            f"{player.name} plays no character, so stats count as 0 and items can't be kept. "
            "/char roll or /char play mends that at any choice.",
            RunData(kind="scenario-no-character", scenario=run.name, player=player.name),
        )
    Scene(turn, player, run).play()


@scenarios.command("/choose", example="/choose 1")
def choose(turn: Turn, n: int | None = None, *, at: str | None = None) -> None:
    """Take an option of the scenario that you are in. With no number, see the options again."""
    player = turn.player
    run = RUNS.get(turn, player.id)
    if run is None:
        hint = meant_elsewhere(turn, lambda: RUNS.get(turn, player.id))
        raise Refusal(
            f"No choice is waiting for you. A leader starts a scenario.{hint}", "not_found"
        )
    if n is None:
        turn.reply(options_in_words(run), _as_data(turn, run))
        return
    check_at(at, _mark(turn), "That choice had already been made.")
    if not 1 <= n <= len(run.options):
        raise Refusal(f"There is no option {n}. {options_in_words(run)}")
    option = run.options[n - 1]
    data = ChosenData(kind="chosen", n=n)
    tell(turn, player, run, f"{player.name} chooses: {option.text}", data, type="info")
    Scene(turn, player, run).play(option.label)
    if RUNS.get(turn, player.id) is None:
        sweep(turn)


@scenarios.command("*scenario stop", example="*scenario stop alice", usage="[NAME] [PLAYER|all]")
def stop(turn: Turn, first: str | None = None, second: str | None = None) -> None:
    """Stop a scenario for one player, for all who are in the one that you name, or for `all`.

    If only one player is in a scenario, you need no name.
    """
    runs = RUNS.all(turn)
    under_way = ", ".join(f"{run.player} in {run.name}" for run in list(runs.values())[:20])
    if first is None and len(runs) > 1:
        raise Refusal(f"Name a player, a scenario or all. Under way: {under_way}.")
    for word in (fold(each).removeprefix("@") for each in (first, second) if each):
        by_player = {id: run for id, run in runs.items() if fold(run.player) == word}
        runs = by_player or {id: r for id, r in runs.items() if word in (fold(r.name), "all")}
    if not runs:
        raise Refusal(f"There is no such run. Under way: {under_way or 'none'}.", "not_found")
    for member_id, run in runs.items():
        RUNS.remove(turn, member_id)
        member = turn.member(member_id) or Member(member_id, run.player)
        news = f"{turn.player.name} stops the scenario."
        tell(turn, member, run, news, RunData(kind="scenario-end"), type="info")
    sweep(turn)


@scenarios.command("*scenario list", example="*scenario list")
def list_scenarios(turn: Turn) -> None:
    """List the stored scenarios, and where each run is waiting."""
    overview = _overview(turn)
    stored = ", ".join(overview["scenarios"]) or "none. *scenario add NAME stores one"
    lines = [f"Scenarios: {stored}."]
    lines += [
        f"{run['player']} is in {run['name']}{' (aloud)' * run['aloud']}, "
        f"at the choice on line {run['line']}."
        for run in overview["runs"]
    ]
    turn.reply_secret("\n".join(lines), overview)


@scenarios.provides(REMINDERS)
def waiting_choice(turn: Turn) -> Iterator[str]:
    if run := RUNS.get(turn, turn.player.id):
        yield f"The scenario {run.name} waits for you. {options_in_words(run)}"


def _mark(turn: Turn) -> str:
    return str(CHOICES.get(turn, turn.player.id) or 0)


def _as_data(turn: Turn, run: Run) -> OwnRun:
    return {"name": run.name, "options": options_as_data(run), "at": _mark(turn)}


def _own_run(turn: Turn) -> ScenarioPanel:
    run = RUNS.get(turn, turn.player.id)
    return {"run": _as_data(turn, run) if run else None}


def _overview(turn: Turn) -> ScenariosReply:
    runs = sorted(RUNS.all(turn).values(), key=lambda run: fold(run.player))[:MOST_LISTED]
    return {
        "scenarios": list(names(turn)),
        "runs": [
            {
                "name": run.name,
                "player": run.player,
                "aloud": run.aloud,
                "line": run.options[0].line,
            }
            for run in runs
        ],
    }


scenarios.provides(PANELS)(
    Panel("scenario", _own_run, lambda turn: {**_own_run(turn), **_overview(turn)})
)
