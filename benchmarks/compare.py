"""Each side in turn, on the same cores and data. A ratio above 1 is in skyspeck's favour."""

import argparse
from pathlib import Path

import compare_prediction as prediction
import compare_training as training
import large_inputs as large
import other_cameras
from bench import Bench

SECTIONS = {
    section.__name__: section
    for section in (
        *(training.startup, training.augment, training.loss, training.loop, training.compiled),
        *(training.sweep, prediction.folder),
        *(prediction.validate, prediction.predict, prediction.overhead, prediction.tiling),
        *(prediction.glance, prediction.command, large.empty_ground, large.many_classes),
        *(prediction.export, prediction.edge, large.orthomosaics, large.videos, large.report),
        *(other_cameras.scale, training.accuracy),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"{', '.join(SECTIONS)}; else all")
    parser.add_argument("--data", type=Path, help="a labelled folder; else generated scenes")
    parser.add_argument("--minutes", type=float, default=10, help="of training for each model")
    parser.add_argument("--folder", type=Path, help="keeps tiles and weights; else in runs/")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"unknown sections: {', '.join(unknown)}")
    name = f"bench_{options.data.absolute().name if options.data else 'scenes'}_{options.minutes:g}"
    bench = Bench(options.data, options.folder or Path("runs") / name, options.minutes)
    for section in options.sections or SECTIONS:
        SECTIONS[section](bench)


if __name__ == "__main__":
    main()
