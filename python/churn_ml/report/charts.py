"""Matplotlib, dressed to match the page."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date, timedelta
from typing import Any

import matplotlib
import numpy as np
from markupsafe import Markup
from matplotlib import dates
from matplotlib.axes import Axes
from matplotlib.colors import to_hex
from matplotlib.container import BarContainer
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

# A point in the units of the data, and what to say of it.
Tip = tuple[float, float, str]
EPOCH = date.fromisoformat(dates.get_epoch()[:10])  # type: ignore[no-untyped-call]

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
    "path.simplify": False,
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
    draw: Callable[[Axes], list[Tip] | None],
    height: float = HEIGHT,
    left: float = LEFT,
) -> Chart:
    """`draw` may return its own tips. Otherwise they are read off its solid lines and its bars."""
    figure = Figure(figsize=(WIDTH / 72, height / 72))
    axes = figure.add_axes(
        (left / WIDTH, BOTTOM / height, 1 - (left + RIGHT) / WIDTH, 1 - (BOTTOM + TOP) / height)
    )
    tips = draw(axes) or list(_tips(axes))
    axes.xaxis.set_label_coords(0.5, -28 / (height - BOTTOM - TOP))
    axes.yaxis.set_label_coords(-(left - 14) / (WIDTH - left - RIGHT), 0.5)
    legend = [_key(*entry) for entry in zip(*axes.get_legend_handles_labels(), strict=True)]
    svg = _inline_svg(figure, name)
    to_drawing = axes.transData + figure.transFigure.inverted()
    places = to_drawing.transform(np.array([tip[:2] for tip in tips], float).reshape(-1, 2))
    placed = [
        (round(x * WIDTH, 1), round((1 - y) * height, 1), text)
        for (x, y), (_, _, text) in zip(places.tolist(), tips, strict=True)
        if 0 <= x <= 1 and 0 <= y <= 1
    ]
    return Chart(name, title, note, svg, legend, placed)


def _tips(axes: Axes) -> Iterator[Tip]:
    def tip(name: object, x: float, y: float) -> Tip:
        lines = [
            "" if str(name).startswith("_") else str(name),
            f"{axes.get_xlabel()}: {axes.format_xdata(x)}".removeprefix(": "),
            f"{axes.get_ylabel()}: {axes.format_ydata(y)}",
        ]
        return x, y, "\n".join(filter(None, lines))

    for line in axes.lines:
        if line.get_transform() == axes.transData and not line.is_dashed():
            points = np.asarray(line.get_xydata())
            for x, y in points[np.isfinite(points).all(axis=1)].tolist():
                yield tip(line.get_label(), x, y)
    for bars in axes.containers:
        for bar in bars if isinstance(bars, BarContainer) else ():
            yield tip(bars.get_label(), bar.get_center()[0], bar.get_height())


def x_axis(axes: Axes, title: str, format: wording.Format, is_whole: bool = False) -> None:
    axes.set_xlabel(title)
    axes.fmt_xdata = _in_full(format)
    _ticks(axes.xaxis, format, is_whole)


def y_axis(
    axes: Axes, title: str, format: wording.Format, tip: wording.Format | None = None
) -> None:
    axes.set_ylabel(title)
    axes.fmt_ydata = tip or _in_full(format)
    _ticks(axes.yaxis, format, is_whole=False)


def _in_full(format: wording.Format) -> wording.Format:
    """A tip has room for the digits that a tick leaves out."""
    in_full: dict[wording.Format, wording.Format] = {
        compact: wording.plain,
        wording.rate: wording.fine_percent,
    }
    return in_full.get(format, format)


def date_axis(axes: Axes, format: wording.Format = wording.day) -> None:
    axes.fmt_xdata = lambda number: format(EPOCH + timedelta(days=number))
    first, last = axes.get_xlim()
    axes.set_xlim(first - 2, last + 2)
    locator = dates.AutoDateLocator(minticks=2, maxticks=5)  # type: ignore[no-untyped-call]
    axes.xaxis.set_major_locator(locator)
    written = "%d %b" if last - first < 120 else "%b %Y"
    axes.xaxis.set_major_formatter(dates.DateFormatter(written))  # type: ignore[no-untyped-call]


def day_number(day: date) -> float:
    return (day - EPOCH).days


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
