"""The `skyspeck` command. Each subcommand imports what it needs, so that help is instant."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from skyspeck.cli.output import errors_in_one_line

app = typer.Typer(
    help="Find small objects in drone imagery.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Data = Annotated[Path, Argument(help="A data set's folder, or its data.yaml or COCO file.")]
Format = Annotated[str | None, Option(help="visdrone, coco, voc, yolo or dota; else recognised.")]
Json = Annotated[bool, Option("--json", help="Print JSON alone on standard output.")]
Out = Annotated[
    Path | None, Option(help="Where pictures and lists go; else a new folder in runs/.")
]
Split = Annotated[str | None, Option(help="train, val or test; else val, or the only split.")]
Protocol = Annotated[str | None, Option(help="coco, coco100, visdrone, aitod or voc.")]
Bands = Annotated[str | None, Option(help="Sides in pixels that split the size bands: 8,16,32.")]
Cap = Annotated[int | None, Option(min=1, help="How many count in an image; else the protocol's.")]
Quick = Annotated[bool, Option("--quick", help="The scores alone, with no analysis or pictures.")]


@app.command()
def train() -> None:
    """Train a detector, or sweep several. The same as `python train.py`."""


@app.command()
def profile(
    overrides: Annotated[list[str] | None, Argument(help="As for train: model=ss neck=fpn")] = None,
    classes: Annotated[int, Option(min=1)] = 10,
    size: Annotated[int, Option(min=32, help="The side of the input.")] = 640,
    as_json: Json = False,
) -> None:
    """Print a model's parameters, GFLOPs and latency, by part."""
    from skyspeck.cli.profile import profile

    profile(overrides or [], classes, size, as_json)


@app.command()
def inspect(
    data: Data,
    format: Format = None,
    input_size: Annotated[
        list[int] | None, Option(min=1, help="Count the objects that it would shrink below 8 px.")
    ] = None,
    out: Out = None,
    quick: Annotated[bool, Option("--quick", help="Read labels and headers, no pixels.")] = False,
    as_json: Json = False,
) -> None:
    """Describe a data set, and list its problems."""
    from skyspeck.cli.inspect import inspect

    inspect(data, format, input_size or [640, 1024, 1280], out, quick, as_json)


@app.command()
def score(
    detections: Annotated[Path, Argument(help="VisDrone or YOLO result files, or a COCO file.")],
    data: Data,
    split: Split = None,
    protocol: Protocol = None,
    bands: Bands = None,
    max_detections: Cap = None,
    format: Format = None,
    out: Out = None,
    quick: Quick = False,
    as_json: Json = False,
) -> None:
    """Score any tool's detections, and show where AP is lost."""
    from skyspeck.cli.score import Request, score_files

    request = Request(data, format, split, protocol, bands, max_detections, out, quick, as_json)
    score_files(detections, request)


@app.command("eval")
def evaluate(
    model: Annotated[Path, Argument(help="A run's folder, or a checkpoint.")],
    data: Data,
    split: Split = None,
    protocol: Protocol = None,
    bands: Bands = None,
    max_detections: Cap = None,
    format: Format = None,
    allow: Annotated[list[str] | None, Option(help="A module of yours that MODEL may run.")] = None,
    out: Out = None,
    quick: Quick = False,
    as_json: Json = False,
) -> None:
    """Run a trained model on a split, score it, and show where AP is lost."""
    from skyspeck.cli.evaluate import evaluate
    from skyspeck.cli.score import Request

    request = Request(data, format, split, protocol, bands, max_detections, out, quick, as_json)
    evaluate(model, request, allow or [])


def main() -> None:
    with errors_in_one_line():
        if sys.argv[1:2] == ["train"]:  # Hydra reads the rest, flags included
            from skyspeck.cli.train import train

            sys.exit(train(sys.argv[2:]))
        app()
