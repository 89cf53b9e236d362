"""A sweep as a table and a chart."""

import plotext
from rich.text import Text

from decisis.core.codec import plain
from decisis.core.compare.sweep import Sweep
from decisis_local.cli.output import percent, print_warnings
from decisis_local.cli.terminal import console, print_table, say

_DECISIONS = 6
_SIZE = (80, 18)
_MARKERS = {"passed": ("+", "green"), "failed": ("x", "red"), "flips": ("o", "cyan")}


def print_sweep(sweep: Sweep) -> None:
    decisions = list(dict.fromkeys(name for point in sweep.points for name in point.decisions))[:_DECISIONS]
    print_table(
        [sweep.param, "Passed", "Failed", "Indeterminate", "Auto", *decisions, "Flips", "Acceptance"],
        (
            [
                plain(p.value),
                p.passed,
                p.failed,
                p.indeterminate,
                p.auto,
                *(p.decisions.get(name, 0) for name in decisions),
                p.flips,
                percent(p.acceptance_score),
            ]
            for p in sweep.points
        ),
    )
    if len({float(point.value) for point in sweep.points}) > 1:
        screen = console()
        screen.print(_chart(sweep, min(screen.width, _SIZE[0])), soft_wrap=True)
        say(*(Text(f"  {marker} {name}", colour) for name, (marker, colour) in _MARKERS.items()))
    today = f"Today {sweep.param} is {plain(sweep.current)}."
    if stable := sweep.stable_range:
        span = (
            f"at {plain(stable.to)}"
            if stable.start == stable.to
            else f"from {plain(stable.start)} to {plain(stable.to)}"
        )
        say(f"{today} No subject flips {span}.")
    else:
        say(f"{today} The nearest values tried already flip subjects.")
    print_warnings(sweep.warnings)


def _chart(sweep: Sweep, width: int) -> Text:
    points = sorted(sweep.points, key=lambda point: point.value)
    figure = plotext.figure
    figure.clear()
    figure.plot_size(width, _SIZE[1])
    values = [float(point.value) for point in points]
    for name, (marker, _) in _MARKERS.items():
        figure.draw(figure.signal(values, [getattr(point, name) for point in points], marker=marker).lines())
    highest = max(1, *(getattr(point, name) for point in points for name in _MARKERS))
    ticks = sorted({highest * quarter // 4 for quarter in range(5)})
    figure.ruler("y").lim(0, highest).ticks(ticks, list(map(str, ticks)))
    labelled = points[:: (len(points) + 5) // 6]
    figure.ruler("x").ticks(
        [float(each.value) for each in labelled], [plain(each.value) for each in labelled]
    )
    drawing = Text(figure.build().string(colorless=True).rstrip())
    for marker, colour in _MARKERS.values():
        drawing.highlight_words([marker], colour)
    return drawing
