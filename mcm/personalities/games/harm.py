"""What damage does in a game whose file says so."""

from mcm.dice.ranks import names_in, worked_out
from mcm.personalities.creatures import VITALS
from mcm.personalities.fights import Fighter, called, creature_of
from mcm.personalities.fights.bulletins import tell_keepers
from mcm.personalities.fights.data import UnappliedData
from mcm.personalities.games.aftermath import apply_changes, in_a_row
from mcm.personalities.games.attempts import on_sheet
from mcm.personalities.games.data import HarmData
from mcm.personalities.games.model import ALWAYS, DAMAGE, FileGame, Harm
from mcm.plugin import Turn


def do_harm(game: FileGame, harm: Harm, turn: Turn, target: Fighter, damage: int) -> int:
    """Returns the hit points that it costs. Of a monster, the room hears only the outcome."""
    creature, who = creature_of(turn, target), called(turn, target)
    amounts = (each.amount for changes in harm.after.values() for each in changes)
    found = {name: on_sheet(game, creature, name) for name in names_in(harm.rank, *amounts)}
    for name, number in found.items():
        if number is None and name in game.uses and name not in VITALS:
            text = f"{who} has no {game.label_of(name)} yet, so the damage was not applied."
            tell_keepers(turn, target, text, UnappliedData(kind="unapplied", name=target.name))
            return 0
    numbers = {name: number or 0 for name, number in found.items()} | {DAMAGE: damage}
    rank = worked_out(harm.rank, numbers)
    outcome = harm.outcomes[rank] if harm.outcomes else None
    changes = (*harm.after.get(outcome or "", ()), *harm.after.get(ALWAYS, ()))
    due = [(each, worked_out(each.amount, numbers)) for each in changes]
    on_the_sheet = [
        (change, amount)
        for change, amount in due
        if change.name != "hp" and not (target.monster and game.layout.track(change.name))
    ]
    told = apply_changes(turn, game, target, on_the_sheet, applies=True)
    told = [] if target.monster else told
    words = [f"is {harm.says[rank]}"] if outcome else []
    if words := words + [each for each, _ in told]:
        rows = [row for _, row in told]
        data = HarmData(kind="harm", who=target.name, outcome=outcome, changes=rows)
        text = f"{who} {in_a_row(words)}."
        (turn.tell_leaders if target.hidden else turn.tell_room)(text, data)
    return max(0, -sum(change.sign * amount for change, amount in due if change.name == "hp"))
