"""Shows a text as it would read, before it is saved."""

from mcm.core.engine.arguments import Body
from mcm.core.engine.commands import Needs
from mcm.core.model.events import Reply, answer, secret_answer
from mcm.hub.commands.context import CommandContext
from mcm.hub.commands.declaring import HubCommands
from mcm.personalities.handouts.data import PreviewReply
from mcm.personalities.handouts.keeping import tidied
from mcm.personalities.handouts.secret_parts import closed, without_secrets
from mcm.personalities.handouts.state import BODY_BYTES, personality

previews = HubCommands("previews", personality.title)


@previews.hub_command(
    "/handout preview",
    needs=Needs.ROOM,
    example="/handout preview\nCome at *midnight*.\n:::secret\nIt is forged.\n:::",
    secret=True,
)
async def preview(context: CommandContext, body: Body, *, secrets: bool = False) -> Reply:
    """See a text as players would get it, without keeping it. `secrets=on` shows all of it."""
    context.world.limits.check(BODY_BYTES, len(body.encode()), "Split it into two handouts.")
    for_programs = context.session.for_programs

    def read() -> PreviewReply:
        from mcm.personalities.handouts.markdown import tree_of

        text = (closed if secrets else without_secrets)(tidied(body))
        return PreviewReply(body=text, tree=tree_of(text) if for_programs else [])

    data = await context.compute(read)
    words = f"{'You' if secrets else 'Players'} would get:\n{data['body'] or '(nothing)'}"
    return (secret_answer if context.subscription.viewer.leader else answer)(words, data)
