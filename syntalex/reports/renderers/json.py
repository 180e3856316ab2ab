"""JSON: the report's data, for programs."""

import json

from syntalex.reports.report import RENDERERS, Renderer, Report


@RENDERERS.register("json")
class Json(Renderer):
    """A report without `data` gives its tables."""

    def render(self, report: Report) -> str:
        data = report.data or {
            table.title: [dict(zip(table.columns, row, strict=True)) for row in table.rows]
            for table in report.tables
        }
        return json.dumps(data, indent=2, default=lambda array: array.tolist()) + "\n"
