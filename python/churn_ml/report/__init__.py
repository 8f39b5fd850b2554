"""Draws report.html and evaluation.png from the published marts."""

from html import escape
from pathlib import Path

from duckdb import DuckDBPyConnection

from churn_ml.publishing.headline import headline


def write_report(marts: DuckDBPyConnection, path: Path) -> None:
    paragraphs = "".join(f"<p>{escape(line)}</p>" for line in headline(marts))
    page = f'<!doctype html><meta charset="utf-8"><title>Churn report</title>{paragraphs}'
    path.write_text(page, encoding="utf-8")


def write_evaluation(marts: DuckDBPyConnection, path: Path) -> None:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (900, 100), "white")
    ImageDraw.Draw(image).multiline_text((10, 10), "\n".join(headline(marts)), fill="black")
    image.save(path)
