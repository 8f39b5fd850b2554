"""Reads a page as a person would see it, in headless Chromium."""

import re
from dataclasses import dataclass, field

import numpy as np
from playwright.sync_api import Page

DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 844}
SMALL_PHONE = {"width": 320, "height": 568}

# Each tick as [its label, where its grid line or mark lies], and the points of one series.
CHART = """(figure, series) => {
    const ticks = axis => [...figure.querySelectorAll(`g[class^=${axis}tick]`)].map(tick => {
        const box = tick.querySelector('g[class^=line2d]').getBBox()
        return [tick.textContent, box[axis]]
    })
    const paths = [...figure.querySelectorAll(`g.${series} > path`)]
    return {x: ticks('x'), y: ticks('y'), paths: paths.map(path => path.getAttribute('d'))}
}"""

CORNER = """(path, n) => {
    const at = path.getAttribute('d').match(/-?[\\d.]+/g).slice(2 * n, 2 * n + 2)
    const point = new DOMPoint(...at).matrixTransform(path.getScreenCTM())
    return [point.x, point.y]
}"""


@dataclass
class Shown:
    page: Page
    errors: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)

    def text(self, selector):
        return " ".join(self.page.locator(selector).inner_text().split())

    def ids(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(one => one.id)")

    def too_wide(self, viewport):
        """What would have to be scrolled sideways."""
        self.page.set_viewport_size(viewport)
        return self.page.locator("html, .card").evaluate_all(
            "all => all.filter(one => one.scrollWidth > one.clientWidth).map(one => one.id)"
        )

    def column(self, table, heading):
        cells = self.page.locator(f'#{table} td[data-heading="{heading}"]').all_inner_texts()
        return [cell.strip() for cell in cells]

    def figures(self, table, heading):
        """The first number in each cell of a column."""
        return [numbers(cell)[0] for cell in self.column(table, heading)]

    def search(self, words):
        self.page.fill(".search input", words)
        return self.column("top", "Customer")

    def tip(self, chart, corner, series="model", touch=False):
        """The figures shown on pointing at the nth corner of a series as it is drawn."""
        self.page.locator(f"#{chart} .chart").scroll_into_view_if_needed()
        place = self.page.locator(f"#{chart} g.{series} > path").first.evaluate(CORNER, corner)
        (self.page.touchscreen.tap if touch else self.page.mouse.move)(*place)
        return numbers(self.text(f"#{chart} .tip"))

    def calculated(self, **fields):
        """The best length, its profit and its cost, with these figures for the first offer."""
        for name, value in fields.items():
            self.page.locator(f"#calculator input[name={name}]").first.fill(str(value))
        return numbers(self.text("#calculator .results"))

    def paths(self, chart, series="model"):
        """The corners of each shape of a series, read off against the chart's own axis labels."""
        drawn = self.page.locator(f"#{chart}").evaluate(CHART, series)
        scales = [
            np.poly1d(np.polyfit([at for _, at in ticks], [numbers(one)[0] for one, _ in ticks], 1))
            for ticks in (drawn["x"], drawn["y"])
        ]
        corners = (np.array(re.findall(r"-?[\d.]+", path), float) for path in drawn["paths"])
        return [(scales[0](path[::2]), scales[1](path[1::2])) for path in corners]


def show(browser, path, viewport=DESKTOP, **options):
    shown = Shown(browser.new_page(viewport=viewport, offline=True, **options))
    shown.page.on("console", lambda message: shown.errors.append(message.text))
    shown.page.on("pageerror", lambda error: shown.errors.append(str(error)))
    shown.page.on("request", lambda request: shown.requests.append(request.url))
    shown.page.goto(path.as_uri())
    shown.requests.remove(path.as_uri())
    if options.get("java_script_enabled", True):
        shown.page.locator("[data-packed]").first.wait_for(state="detached")
    return shown


def numbers(text):
    units = {"": 1, "%": 0.01, "k": 1e3, "M": 1e6}
    found = re.findall(
        r"(?<![\w.])(-?\d[\d,]*(?:\.\d+)?)([%kM]?)", re.sub("[£$]", "", text).replace("\u2212", "-")
    )
    return [float(digits.replace(",", "")) * units[unit] for digits, unit in found]
