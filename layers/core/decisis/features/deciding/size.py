"""How large an episode is, which settles where it is decided and how many a replay can take."""

from decisis.core.engine.episode import Episode

INLINE_ROWS = 20_000
"""A run of up to this many rows is decided within its request."""


def measure(episode: Episode) -> tuple[int, int]:
    """Rows and cells. The first row of a list in the input stands for the width of all."""
    shapes = [(source.table.size, len(source.table.names)) for source in episode.reads.values()]
    shapes += [
        (len(rows), len(rows[0]) if isinstance(rows[0], dict) else 1)
        for rows in episode.input.values()
        if isinstance(rows, list) and rows
    ]
    return sum(rows for rows, _ in shapes), sum(rows * width for rows, width in shapes)
