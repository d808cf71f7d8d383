"""Sealed dice: their hashes, unsealing them, and everyone's luck."""

from typing import Literal

from msgspec import Struct

from mcm.core.engine.commands import Needs
from mcm.core.engine.turn import Turn
from mcm.core.model.errors import Refusal
from mcm.core.model.events import ONLOOKER, Reply, answer, view
from mcm.core.model.members import Member
from mcm.core.model.names import fold
from mcm.core.model.state import State
from mcm.core.rolls import unveiling
from mcm.core.rolls.data import LiftedRoll
from mcm.core.rolls.luck import Luck
from mcm.core.rolls.seals import RETIRED, SEALS
from mcm.core.rolls.unveiling import LIFT, Lift
from mcm.hub import wire
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.data import LuckReply, SealRow, SealsReply
from mcm.hub.commands.declaring import HubCommands
from mcm.store import log

sealing = HubCommands("fair-dice", "Check the dice")

LUCK_ROLLS = sealing.limit("luck-rolls", 10_000, "latest open rolls that /luck counts")
MOST_LISTED = 100
LIFTED_BYTES = 16 * 1024
TWIN_MILLISECONDS = 60_000


class Finished(Struct, frozen=True):
    """The keyed request that finished the last lifting."""

    key: tuple[str, str]
    time: int


FINISHED = State("lift-finished", Finished)


@sealing.hub_command("/seal", needs=Needs.ROOM, example="/seal")
async def show_seals(context: CommandContext) -> Reply:
    """Show the hashes of the secret keys that fix this room's dice.

    Every roll that the whole room sees comes from one of them. After play a leader publishes
    the keys with *unseal, and `mcm verify` checks your /export json against them.
    """
    current, old = await context.ask(lambda turn: (SEALS.all(turn), RETIRED.all(turn)))
    seals = [*current.values(), *list(old.values())[:MOST_LISTED]]
    rows: list[SealRow] = [
        {"kind": seal.kind, "hash": seal.hash, "count": seal.count, "retired": seal.hash in old}
        for seal in seals
    ]
    lines = ["The dice are sealed with keys that have these SHA-256 hashes:"]
    for seal in seals:
        rolls = f"{seal.count:,} roll{'s' * (seal.count != 1)}{', retired' * (seal.hash in old)}"
        lines.append(f"{seal.kind} {seal.hash} ({rolls})")
    hashes = {kind: seal.hash for kind, seal in current.items()}
    return answer("\n".join(lines), SealsReply(hashes=hashes, seals=rows))


@sealing.hub_command("*unseal", needs=Needs.ROOM, example="*unseal", usage="")
async def unseal(context: CommandContext, which: Literal["open"] = "open") -> Reply:
    """Let the players check that the open rolls so far were fair. It gives no secret away.

    This publishes the key that fixed those dice, and starts a new key.
    """

    def play(turn: Turn) -> None:
        _check_leader(turn)
        unveiling.unseal_open(turn)

    return await context.decide(play)


@sealing.hub_command(
    "*unseal veiled", needs=Needs.ROOM, example="*unseal veiled crypt", usage="ROOM"
)
async def unseal_veiled(context: CommandContext, room: str = "") -> Reply:
    """Let the players check all rolls, and show them each veiled roll's die and hidden modifiers.

    It can't be undone, so you must type the room's name. Rolls that the room did not see stay
    secret.
    """
    name = context.live.name
    if fold(room) != fold(name):
        raise Refusal(
            "This shows every player the true die of each veiled roll so far, and each hidden "
            f"modifier on it with its reason. To go ahead, type: *unseal veiled {name}"
        )
    key, resumed = context.key, False

    def begin(turn: Turn) -> None:
        nonlocal resumed
        _check_leader(turn)
        last = FINISHED.get(turn)
        # A resent copy of this request can get here just as the first one finishes.
        is_twin = (
            last is not None and last.key == key and context.now - last.time < TWIN_MILLISECONDS
        )
        resumed = LIFT.get(turn) is not None
        if not (resumed or is_twin):
            unveiling.begin(turn)

    def finish(turn: Turn) -> None:
        _check_leader(turn)
        if lift and LIFT.get(turn) == lift:
            unveiling.finish(turn, lift)
            if key:
                FINISHED.put(turn, "", Finished(key, context.now))
        since = " That finished an earlier unsealing; later rolls are still veiled." * resumed
        turn.reply(f"The veil is lifted. Modifiers that are still set go on working.{since}")

    await context.decide(begin, keyed=False)
    while (lift := await context.ask(LIFT.get)) and await _lift_page(context, lift):
        pass
    return await context.decide(finish)


async def _lift_page(context: CommandContext, lift: Lift) -> bool:
    """False if no roll was left."""
    rolls: list[LiftedRoll] = []
    size = 0
    async for event, _ in context.log.events(
        lift.after, types=("roll",), sieve=log.of_kind("veiled")
    ):
        if lift.covers(event) and (roll := unveiling.lifted(event)):
            rolls.append(roll)
            if (size := size + len(wire.encode(roll))) > LIFTED_BYTES:
                break

    def publish(turn: Turn) -> None:
        _check_leader(turn)
        if LIFT.get(turn) == lift:  # Else another leader has published this page.
            unveiling.publish_page(turn, lift, rolls)

    if rolls:
        await context.decide(publish, keyed=False)
    return bool(rolls)


def _check_leader(turn: Turn) -> None:
    if not turn.player.leader:
        raise Refusal("Only the room's leader can use *unseal.", "not_leader")


@sealing.hub_command("/luck", needs=Needs.ROOM, example="/luck")
async def show_luck(context: CommandContext, name: Member | None = None) -> Reply:
    """Compare each player's open rolls with chance. Veiled and secret rolls don't count."""
    by_account: dict[str, Luck] = {}
    left = context.world.limits[LUCK_ROLLS]
    async for event, _ in context.log.events(
        newest_first=True, types=("roll",), sieve=log.of_kind("open")
    ):
        form = view(event, ONLOOKER)
        if not (form and form.data and event.seal and event.seal.kind == "open"):
            continue
        if event.author and (name is None or event.author == name.id):
            by_account.setdefault(event.author, Luck(event.sender or "")).add(form.data)
        if (left := left - 1) == 0:
            break
    rollers = sorted(by_account.values(), key=lambda luck: (-luck.dice, fold(luck.name)))
    listed = [luck for luck in rollers[:MOST_LISTED] if luck.dice]
    none = f"{name.name} has not" if name else "Nobody has"
    heading = "Open rolls against chance:" if listed else f"{none} rolled in the open here yet."
    lines = [heading, *(luck.line() for luck in listed)]
    return answer("\n".join(lines), LuckReply(players=[luck.data() for luck in listed]))
