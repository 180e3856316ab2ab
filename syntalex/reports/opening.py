"""What stands between a report's title and its tables, in any format."""

from typing import NamedTuple

from syntalex.reports.report import Report


class Opening(NamedTuple):
    about: list[str]
    summary: list[str]
    caveats: list[str]


def opening(report: Report) -> Opening:
    inputs = "; ".join(f"{role}: {names}" for role, names in report.inputs.items())
    about = [*([inputs] if inputs else []), *report.note.splitlines()]
    return Opening(about, report.summary, [f"Note: {caveat}" for caveat in report.caveats])
