"""Runs to a conclusion: one row for each configuration, against a baseline."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from skyspeck.analysis.bootstrap import Resampler
from skyspeck.analysis.columns import Columns, effects_table
from skyspeck.analysis.configurations import Configuration, baselines, configurations, differ
from skyspeck.analysis.effects import Effect, effects_in
from skyspeck.analysis.intervals import Difference, Repeats, difference
from skyspeck.analysis.rivals import Rivals
from skyspeck.analysis.scored import Scored, with_folds_pooled
from skyspeck.analysis.table import Table
from skyspeck.runtime.errors import choose, require
from skyspeck.sweeps.runs import Run, find_runs

UNEQUAL_PIXELS = 1.1
"""Runs whose pixels seen differ by more than this factor were not trained alike."""
FEW_GROUPS = 10
SPLIT_NAMES = {"val": "validation", "test": "test"}
COSTS = ("params", "gflops", "gflops_frame", "latency_ms", "steps", "pixels_seen")

type Pair = tuple[Configuration, Configuration]


class Report:
    """Runs, grouped into one row for each configuration and compared with a baseline.

    Args:
        runs: `Report.of` finds them in folders.
        baseline: a row's name, or `option=value`; by default the study's, or the first row.
        metric: the figure to compare, such as `AP_small`.
        split: `val`, or `test` for runs that have been scored on it.
        resamples: of the validation frames, for each interval.
        scored_in: for a run's folder, the one that holds its scores on other test data.
        rivals: other tools' names, each with a result file or folder for each of its seeds.
        data: the data's folder for scoring the rivals, where it is not the runs' own.
        names: the rivals' classes in their own order, where that is not the data's.
        columns: of the table, such as `["AP", "params", "classes"]`.
    """

    def __init__(
        self,
        runs: Sequence[Run],
        baseline: str | None = None,
        metric: str = "AP",
        split: str = "val",
        resamples: int = 1000,
        scored_in: Mapping[Path, Path] | None = None,
        rivals: Mapping[str, Sequence[str | Path]] | None = None,
        data: Path | None = None,
        names: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> None:
        self.runs, self.metric, self.split, self.resamples = runs, metric, split, resamples
        self.unfinished, self.columns = [run for run in runs if not run.finished], columns
        usual = {x.folder: x.folder if split == "val" else x.folder / split for x in runs}
        folders = usual | dict(scored_in or {})
        scored = [Scored.of(run, split, folders[run.folder]) for run in runs if run.finished]
        require(bool(scored), f"No run has finished. {' '.join(self.failures()[:1])}")
        self.scores = list(
            dict.fromkeys(k for x in scored for k in x.results if k.startswith("AP"))
        )
        choose("--metric", metric, dict.fromkeys(self.scores))
        self.own = configurations(with_folds_pooled(scored), by_model=bool(rivals))
        self.rows, self._rivals = list(self.own), None
        if rivals:
            self._rivals = Rivals(self.own[0].first, data, names)
            self.rows += [self._rivals.row(k, [*map(Path, x)]) for k, x in rivals.items()]
        self.baselines = baselines(self.rows, baseline)
        self.baseline = next(filter(None, self.baselines.values()), None)
        self._resampler = Resampler(metric, resamples)
        pairs = {x: (x, y) for x, y in self.baselines.items() if y and self._compares((x, y))}
        self.differences = dict(
            zip(pairs, self._differences([[x] for x in pairs.values()]), strict=True)
        )

    @classmethod
    def of(cls, *folders: str | Path, **options: Any) -> Report:
        """From the folders of runs and sweeps, with the options of the constructor."""
        return cls(find_runs(map(Path, folders)), **options)

    def _compares(self, pair: Pair) -> bool:
        new, old = pair
        return (
            new is not old
            and new.first.exam == old.first.exam
            and np.isfinite(old.mean(self.metric))
        )

    def _differences(self, contrasts: Sequence[Sequence[Pair]]) -> Iterator[Difference]:
        def repeats(row: Configuration) -> Repeats:
            tables = [self._resampler.of(each.folders) for each in row.repeats]
            return Repeats(row.values(self.metric), np.stack(tables))

        rows = {row for pairs in contrasts for pair in pairs for row in pair}
        self._resampler.prepare(
            x for row in self.rows if row in rows for y in row.repeats for x in y.folders
        )
        for pairs in contrasts:
            groups = self._resampler.groups(pairs[0][1].first.folders)
            yield difference([(repeats(x), repeats(y)) for x, y in pairs], groups, len(contrasts))

    @cached_property
    def effects(self) -> list[dict[str, Any]]:
        """In a grid, each factor's effect within each level of the others, and overall."""
        found: list[Effect] = []
        for study in dict.fromkeys(row.study for row in self.own):
            rows = [row for row in self.own if row.study == study]
            first = self.baselines[rows[0]]
            found += effects_in(rows, first if first and first in rows else rows[0])
        found = [effect for effect in found if all(map(self._compares, effect.pairs))]
        differences = self._differences([effect.pairs for effect in found])
        return [
            {k: x for k, x in effect._asdict().items() if k != "pairs"} | _described(own)
            for effect, own in zip(found, differences, strict=True)
        ]

    def _comparison(self, row: Configuration) -> dict[str, Any]:
        base, found = self.baselines[row], self.differences.get(row)
        if base and found:
            return {"against": base.label, **_described(found)}
        unlike = base and base.first.exam != row.first.exam
        verdict = "baseline" if base is row else "not comparable" if unlike else None
        return dict.fromkeys(["against", *_described(Difference(0))]) | {"verdict": verdict}

    def records(self) -> list[dict[str, Any]]:
        """Means over the seeds. None stands for what is absent, or unbounded."""
        names = dict.fromkeys(key for row in self.rows for key in row.names)
        records = []
        for row in self.rows:
            values, results = row.values(self.metric), row.first.results
            record = {
                "options": {key: row.names.get(key, "") for key in names},
                "names": {key: row.shown(key) for key in names},
                "seeds": len(values),
                **{key: row.mean(key) for key in self.scores},
                "spread": values.std(ddof=1) if len(values) > 1 else None,
                **self._comparison(row),
                **{key: row.mean(key) for key in COSTS},
                **{key: results.get(key) for key in ("pretrained", "input_size", "protocol")},
                "per_class": {name: _plain(row.class_ap(name)) for name in results["per_class"]},
            }
            records.append({key: _plain(value) for key, value in record.items()})
        return records

    def flat(self) -> tuple[list[str], list[list[Any]]]:
        """The column names, and each row with its numbers in full."""
        records = self.records()
        plain = [key for key, value in records[0].items() if not isinstance(value, dict)]
        classes = dict.fromkeys(name for record in records for name in record["per_class"])
        rows = [
            [*x["options"].values(), *(x[key] for key in plain), *map(x["per_class"].get, classes)]
            for x in records
        ]
        return [*records[0]["options"], *plain, *(f"AP {name}" for name in classes)], rows

    def unlike(self) -> dict[str, bool]:
        """What differs between the rows besides what they are meant to compare."""
        pixels = [row.mean("pixels_seen") for row in self.own]
        return {
            "pretrained": differ(row.first.results["pretrained"] for row in self.own),
            "input_size": differ(row.first.results["input_size"] for row in self.own),
            "pixels_seen": max(pixels) > UNEQUAL_PIXELS * min(pixels),
        }

    def notes(self) -> list[str]:
        seeds = [each for row in self.own for each in row.repeats]
        protocols, devices = (
            " and ".join(dict.fromkeys(each.results[key] for each in seeds))
            for key in ("protocol", "device")
        )
        notes = [
            f"AP in percent, protocol {protocols}, on whole {SPLIT_NAMES[self.split]} frames. "
            f"± is the standard deviation over seeds. ms is for a frame, on {devices}."
        ]
        if folds := sorted({each.results.get("folds", 0) for each in seeds} - {0}):
            notes.append(f"A seed's score is its mean over {' or '.join(map(str, folds))} fold(s).")
        if self.differences:
            notes += self._interval_notes()
        if None in self.baselines.values():
            notes.append("The study's baseline has no finished run. Choose one with --baseline.")
        if any(self.unlike().values()):
            notes.append("* differs between the rows, so a gap in AP is not the model's alone.")
        if 0 < (dense := sum(not each.results.get("glance") for each in seeds)) < len(seeds):
            notes.append(
                f"{dense} of {len(seeds)} runs did not glance, which changes AP and cost. "
                "predict.glance=false compares the networks alone."
            )
        if differ(row.first.exam for row in self.rows):
            notes.append(
                "These runs were scored on different data or rules: their AP does not compare."
            )
        elif differ(each.results["data"]["train"] for each in seeds):
            notes.append("These runs were trained on different data.")
        if repeated := len(self.runs) - len(self.unfinished) - sum(len(x.runs) for x in seeds):
            notes.append(
                f"{repeated} run(s) repeat a later run's settings and seed, and are left out."
            )
        return [*notes, *dict.fromkeys(self._rivals.notes if self._rivals else ())]

    def _interval_notes(self) -> Iterator[str]:
        first, count = next(iter(self.differences)), len(self.differences)
        groups = self._resampler.groups(first.first.folders)
        yield (
            f"The 95% interval covers the seeds and {self.resamples:,} paired resamples of "
            f"{groups} groups of neighbouring frames."
            + f" It is widened so that all {count} hold together."
            * (count > 1)
        )
        if any(
            len(x.repeats) == 1
            for row in self.differences
            for x in (row, self.baselines[row] or row)
        ):
            yield (
                "With one seed, an interval leaves out how much training varies from seed to seed, "
                "and may call luck a gain. Add seed=0,1,2."
            )
        if groups < FEW_GROUPS:
            yield "So few groups make any interval rough."
        if self.split == "val" and "test" in self.own[0].first.results["data"]:
            yield "Checkpoints were chosen on these frames. `--split test` avoids that."

    def failures(self) -> list[str]:
        return [
            f"Failed: {run.folder}: {run.failure}" if run.failure else f"Not finished: {run.folder}"
            for run in self.unfinished
        ]

    def tables(self, for_a_paper: bool = False) -> list[Table]:
        """The rows, and for a grid, the effects."""
        known = Columns(self.records(), self.metric, self.unlike())
        names = self.columns or (known.for_a_paper() if for_a_paper else known.usual())
        note = (
            f"What each option does to {self.metric}, against its reference. The intervals are "
            f"widened so that all {len(self.effects)} hold together."
        )
        effects = [effects_table(self.effects, note)] if self.effects else []
        return [known.table(names, self.notes(), self.failures()), *effects]

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self.tables())


def _described(found: Difference) -> dict[str, Any]:
    numbers = {key: _plain(value) for key, value in found._asdict().items()}
    return numbers | {"verdict": found.verdict, "to_settle": found.remedy}


def _plain(value: Any) -> Any:
    if isinstance(value, float):
        return round(float(value), 4) if np.isfinite(value) else None
    return value
