"""The report for a forum. Every name and sentence passes through `plain`."""

import re
from collections.abc import Iterator, Sequence

from app.report.account import Army, Report

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})
_MARKUP = re.compile(r"[\\`*_\[\]|~#$@]|^[-+=]|:(?=//)|(?<=www)\.")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str) -> str:
    """Text that stays text: on one line, with no markup, HTML or link."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(text.split())).translate(_ENTITIES)
    return _NUMBERED.sub(r"\1\\\2", escaped)


def markdown(report: Report) -> str:
    return "\n\n".join(filter(None, _blocks(report))) + "\n"


def _blocks(report: Report) -> Iterator[str]:
    setup = report.view.setup
    yield f"# {plain(report.name)}"
    house_rules = f", with {', '.join(report.house_rules)}" * bool(report.house_rules)
    yield f"*{plain(f'{report.system.name}{house_rules}. {report.standpoint}')}*"
    yield plain(setup.summary)
    yield f"**{plain(report.outcome)}**"
    yield "## House rules" * bool(report.written)
    yield from (f"**{plain(rule.name)}:** {plain(f'{sentence} {rule.text}')}" for rule, sentence in report.written)
    yield "## Forces and losses"
    for army in report.armies:
        yield from _forces(army, report.system.chronicle.counted_in)
    for chapter in report.chapters:
        yield f"## {chapter.title}"
        yield f"![Map: {chapter.title.lower()}]({chapter.map_file})" * chapter.has_map
        yield from ("> " * passage.is_ruling + plain(passage.text) for passage in chapter.passages)
        yield f"*{plain(losses)}*" if (losses := report.losses_after(chapter)) else ""
    yield "## Luck"
    yield _table(("Side", "Dice", "Total rolled", "Expected", "Tests passed"), [*map(_luck, report.armies)])
    yield from (f"**{plain(army.side.name)}:** {army.luck.verdict}" for army in report.armies)
    yield plain(report.about_luck)


def _forces(army: Army, counted_in: str) -> Iterator[str]:
    yield f"### {plain(army.side.name)}"
    played = f"Played by {' and '.join(army.players)}. " * bool(army.players)
    yield plain(played + (f"Lost {army.lost} of {army.strength} {counted_in}." if army.units else "Not in sight."))
    rows = [(unit.name, unit.kind, str(unit.strength or ""), str(unit.lost or ""), unit.fate) for unit in army.units]
    yield _table(("Unit", "Kind", "Strength", "Lost", "State"), rows) if rows else ""


def _luck(army: Army) -> tuple[str, ...]:
    luck = army.luck
    tests = f"{luck.passed} of {luck.tests} ({luck.expected_passes:.1f} expected)" if luck.tests else "–"
    return army.side.name, str(luck.dice), str(luck.rolled), f"{luck.expected:.1f} ± {luck.spread:.1f}", tests


def _table(headings: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> str:
    lines = [headings, ("---",) * len(headings), *(tuple(map(plain, row)) for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
