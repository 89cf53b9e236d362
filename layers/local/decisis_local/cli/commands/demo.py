from contextlib import ExitStack

from decisis_local.cli import terminal
from decisis_local.cli.options import AsJson
from decisis_local.cli.remote import Remote
from decisis_local.demo.narration import narrate
from decisis_local.demo.story import steps
from decisis_local.stack.process import throwaway_server


def command(as_json: AsJson = False) -> None:
    """Start a throwaway stack and walk the whole loop over HTTP, from a draft to an offline proof."""
    with ExitStack() as stack:
        with terminal.working("Starting a local stack"):
            credentials = stack.enter_context(throwaway_server())
        story = steps(Remote(credentials.url, credentials.api_key))
        if as_json:
            terminal.print_json({step.name: step.shown for step in story})
        else:
            narrate(story)
