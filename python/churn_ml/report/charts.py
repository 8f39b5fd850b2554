"""Matplotlib, dressed to match the page."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from markupsafe import Markup
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from churn_ml.report import wording
from churn_ml.report.blocks import Chart, Key
from churn_ml.scopes import shared

INK, MUTED, GREY, GRID = "#1b2430", "#566170", "#98a2b0", "#e6e9ee"
BLUE, PALE_BLUE, ORANGE, GREEN = "#1f5fbf", "#a9c4ec", "#d9690d", "#1b7f54"
REFERENCE: dict[str, Any] = {"color": GREY, "linestyle": "--", "linewidth": 1.2}

# In points. Margins are fixed, because a layout engine would measure every label twice.
WIDTH, HEIGHT = 440, 270
LEFT, RIGHT, BOTTOM, TOP = 62, 20, 46, 10

STYLE: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.grid.axis": "y",
    "axes.labelcolor": MUTED,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "font.size": 11.5,
    "grid.color": GRID,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "lines.markersize": 5,
    # The browser sets the text, so it can be searched and read aloud.
    "svg.fonttype": "none",
    "svg.hashsalt": "churn",
    "text.color": INK,
    # A pair of dollar signs in a user's text is not a formula.
    "text.parse_math": False,
    "xtick.color": GREY,
    "xtick.labelcolor": MUTED,
    "ytick.labelcolor": MUTED,
    "ytick.major.size": 0,
}


@shared
@contextmanager
def house_style() -> Iterator[None]:
    """Whatever the user's own matplotlibrc says."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing from font|Matplotlib currently does")
        yield


def chart(
    name: str,
    title: str,
    note: str,
    draw: Callable[[Axes], None],
    height: float = HEIGHT,
    left: float = LEFT,
) -> Chart:
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    axes = figure.add_axes(
        (left / WIDTH, BOTTOM / height, 1 - (left + RIGHT) / WIDTH, 1 - (BOTTOM + TOP) / height)
    )
    draw(axes)
    axes.xaxis.set_label_coords(0.5, -28 / (height - BOTTOM - TOP))
    axes.yaxis.set_label_coords(-(left - 14) / (WIDTH - left - RIGHT), 0.5)
    legend = [_key(*entry) for entry in zip(*axes.get_legend_handles_labels(), strict=True)]
    return Chart(name, title, note, _inline_svg(figure, name), legend)


def x_axis(axes: Axes, title: str, format: wording.Format, is_whole: bool = False) -> None:
    axes.set_xlabel(title)
    _ticks(axes.xaxis, format, is_whole)


def y_axis(axes: Axes, title: str, format: wording.Format) -> None:
    axes.set_ylabel(title)
    _ticks(axes.yaxis, format, is_whole=False)


def date_axis(axes: Axes) -> None:
    first, last = axes.get_xlim()
    axes.set_xlim(first - 2, last + 2)
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    written = "%d %b" if last - first < 120 else "%b %Y"
    axes.xaxis.set_major_formatter(dates.DateFormatter(written))  # type: ignore[no-untyped-call]


def mark(axes: Axes, x: float, y: float, colour: str, name: str) -> None:
    axes.plot(x, y, "o", color=colour, markersize=8, label=name, clip_on=False)


def share_axes(axes: Axes, x_title: str, y_title: str, top: float = 1) -> None:
    """Both axes run from nothing to `top`."""
    x_axis(axes, x_title, wording.rate)
    y_axis(axes, y_title, wording.rate)
    axes.set(xlim=(0, top), ylim=(0, 1.02 * top))


def log_share_axes(axes: Axes, low: float, high: float) -> None:
    axes.loglog(nonpositive="mask")
    axes.minorticks_off()
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 3)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: wording.rate(value)))
    axes.set(xlim=(low, high), ylim=(low, high))


def compact(value: float) -> str:
    """A tick label that fits the margin."""
    for size, suffix in ((1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return wording.plain(value / size) + suffix
    return wording.plain(round(value, 12))


def _ticks(axis: Any, format: wording.Format, is_whole: bool) -> None:
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=is_whole))
    axis.set_major_formatter(FuncFormatter(lambda value, _: format(value)))


def _key(handle: Any, name: str) -> Key:
    if not isinstance(handle, Line2D):
        return Key(name, to_hex(handle[0].get_facecolor()), "block")
    if handle.get_linestyle() == "None":
        return Key(name, to_hex(handle.get_color()), "dot")
    return Key(name, to_hex(handle.get_color()), "dashed" if handle.is_dashed() else "line")


def _inline_svg(figure: Figure, name: str) -> Markup:
    """Safe to embed, since Matplotlib escapes the text that it writes."""
    document = io.StringIO()
    with matplotlib.rc_context({"svg.hashsalt": name}):
        figure.savefig(document, format="svg", transparent=True)
    svg = document.getvalue()
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg, count=1, flags=re.DOTALL)
    # Every chart numbers its groups from 1, and ids must be unique on a page.
    svg = svg.replace('<g id="', '<g class="')
    return Markup(re.sub(r">\s+<", "><", svg))
