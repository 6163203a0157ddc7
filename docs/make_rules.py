"""Writes the tables of supplied values into rules.md, from resources/rulebook/."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from stocs_desktop.campaign.house_rules.layout import Layout, layouts
from stocs_desktop.rules.games import GAME_TITLES

PAGE = Path(__file__).with_name("rules.md")
MARKER = "<!-- Everything below is written by `python docs/make_rules.py`. -->\n"
WIDEST = 8  # columns


def table(lines: list[list[str]]) -> str:
    headings, *rows = ("| " + " | ".join(cell.replace("|", "\\|") for cell in line) + " |" for line in lines)
    return "\n".join((headings, "|" + "---|" * len(lines[0]), *rows))


def grid(layout: Layout) -> list[list[str]]:
    """In a wide table, the columns that most rows leave at their default are gathered into one."""
    lines = layout.grid(layout.default)
    if len(layout.columns) > WIDEST:
        rows = layout.default_rows
        kept = [n for n, c in enumerate(layout.columns) if 2 * sum(row[n] != c.default for row in rows) > len(rows)]
        others = ["Other", *(layout.phrase(row, kept) for row in rows)]
        lines = [
            [*(line[n] for n in kept), *[other] * any(others[1:])] for line, other in zip(lines, others, strict=True)
        ]
    origins = layout.origins(layout.default)
    if set(origins) - {"supplied"}:
        lines = [[*line, origin] for line, origin in zip(lines, ("Origin", *origins), strict=True)]
    return lines


def blocks() -> Iterator[str]:
    for game, title in GAME_TITLES.items():
        yield f"## Supplied values: {title}"
        supplied = (layout for layout in layouts(game).values() if layout.rule.origin == "supplied")
        for chapter, members in groupby(supplied, lambda layout: layout.chapter):
            yield f"### {chapter}"
            rules = list(members)
            lone = [layout for layout in rules if layout.single and len(layout.columns) == 1]
            if lone:
                lines = [[layout.title, layout.summary(layout.default), layout.rule.about] for layout in lone]
                yield table([["Rule", "Value", "Meaning"], *lines])
            for layout in rules:
                if layout not in lone:
                    yield f"**{layout.title}.** {layout.rule.about}"
                    yield table(grid(layout))


def page() -> str:
    rulings = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    return rulings + MARKER + "\n" + "\n\n".join(blocks()) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8", newline="\n")
