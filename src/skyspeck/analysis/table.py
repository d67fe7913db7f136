"""A report as text: cells for people, and Markdown, LaTeX and CSV in which names stay text."""

import csv
import io
import re
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:  # `shown` serves commands that need not wait for SciPy
    from skyspeck.analysis.report import Report

LATEX = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    **{sign: "{" + sign + "}" for sign in "[]*"},  # after \\ they would be its options
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    "±": r"$\pm$",
    "\n": " ",
    "\r": " ",
}


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    labels: int  # the first columns, which hold names


def shown(value: float | None, digits: int = 1) -> str:
    return "-" if value is None else f"{value:.{digits}f}"


def table_of(report: "Report") -> Table:
    records = report.records()
    rows = [_cells(record, report) for record in records]
    names = records[0]["options"]
    return Table(
        [*names, *rows[0]],
        [[*x["options"].values(), *row.values()] for x, row in zip(records, rows, strict=True)],
        len(names),
    )


def _cells(record: dict[str, Any], report: "Report") -> dict[str, str]:
    metric, star = report.metric, {key: "*" * unlike for key, unlike in report.unlike().items()}
    spread = "" if record["spread"] is None else f" ± {record['spread']:.2f}"
    cells = {
        "seeds": str(record["seeds"]),
        metric.replace("_", " "): shown(record[metric], 2) + spread,
    }
    if len(report.rows) > 1:
        bounded = record["low"] is not None
        cells |= {
            "gain": "-" if record["gain"] is None else f"{record['gain']:+.2f}",
            "95% interval": "[{low:+.2f}, {high:+.2f}]".format(**record) if bounded else "-",
            "verdict": record["verdict"] or "-",
        }
    return cells | {
        **{key.replace("_", " "): shown(record[key]) for key in report.scores if key != metric},
        "M params": shown(record["params"] / 1e6, 2),
        "GFLOPs/ frame": shown(record["gflops_frame"]),
        "ms": shown(record["latency_ms"], 0),
        "steps": shown(record["steps"], 0),
        "Mpx seen" + star["pixels_seen"]: shown(record["pixels_seen"] / 1e6, 0),
        "pretrained" + star["pretrained"]: "yes" if record["pretrained"] else "no",
        "input" + star["input_size"]: str(record["input_size"]),
    }


def markdown(report: "Report") -> str:
    def text(cell: str) -> str:
        # Brackets make no link without the ( or : that follows them.
        return re.sub(r"[\\`*_<>|&~$#]|(?<=\])[(:\[]|:(?=//)", r"\\\g<0>", " ".join(cell.split()))

    header, rows, labels = table_of(report)
    rule = ["---" if index < labels else "--:" for index in range(len(header))]
    lines = [list(map(text, header)), rule, *(list(map(text, row)) for row in rows)]
    notes = "".join(f"- {text(note)}\n" for note in [*report.notes(), *report.failures()])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + "\n" + notes


def latex(report: "Report") -> str:
    """A tabular for the booktabs package, and its notes as a paragraph."""

    def line(cells: list[str]) -> str:
        return " & ".join(cell.translate(str.maketrans(LATEX)) for cell in cells)

    header, rows, labels = table_of(report)
    return "\n".join(
        [
            rf"\begin{{tabular}}{{{'l' * labels}{'r' * (len(header) - labels)}}}",
            r"\toprule",
            line(header) + r" \\",
            r"\midrule",
            *(line(row) + r" \\" for row in rows),
            r"\bottomrule",
            r"\end{tabular}",
            "",
            *(line([note]) for note in [*report.notes(), *report.failures()]),
            "",
        ]
    )


def inert(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    runs = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if runs else cell


def comma_separated(report: "Report") -> str:
    """Numbers in full. A run that did not finish has a row that gives its cause."""
    rows = [
        [*options.items(), *record.items()]
        for record in report.records()
        for options in [record.pop("options")]
    ]
    header = [key for key, _ in rows[0]]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(inert, header))
    writer.writerows([inert(value) for _, value in row] for row in rows)
    writer.writerows([x if key == "verdict" else "" for key in header] for x in report.failures())
    return text.getvalue()
