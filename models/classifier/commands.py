"""Commands: training the classifier, labelling text with it, and measuring polarity."""

from collections import Counter
from dataclasses import asdict
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kg import weights
from kg.commands.console import HomeOption, JsonOption, ResetOption, note, print_rows
from kg.errors import UsageError
from kg.home import Home
from loaders.commands import options
from models.own_labels import LabelColumnOption, ScaleOption, own_examples

train = typer.Typer()
evaluate = typer.Typer()


class Engine(StrEnum):
    patterns = "patterns"
    hybrid = "hybrid"


DataOption = Annotated[
    Path | None, typer.Option("--data", exists=True, file_okay=False, help="The folder of labelled sets.")
]
SeedOption = Annotated[int, typer.Option("--seed", help="For every random choice.")]
EngineOption = Annotated[list[Engine] | None, typer.Option("--engine", help="Repeat it for both. Default: patterns.")]
SampleOption = Annotated[int | None, typer.Option("--sample", min=1, help="At most this many rows of each set.")]
PeersOption = Annotated[bool, typer.Option("--peers/--no-peers", help="Run VADER and DistilBERT SST-2 too.")]
MinutesOption = Annotated[float | None, typer.Option("--minutes", min=0.01, help="End within about this time.")]


def required(data: Path | None) -> Path:
    if data is None:
        raise UsageError("No data was given. Pass --data the folder that holds sst/, senticdb/ and the other sets.")
    return data


@train.command("classifier")
def train_classifier(
    data: DataOption = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the training text.")] = 1,
    layers: Annotated[int, typer.Option(min=1, help="How many of the encoder's upper layers to adapt.")] = 8,
    minutes: MinutesOption = None,
    seed: SeedOption = 0,
    reset: ResetOption = False,
    home: HomeOption = None,
) -> None:
    """Train the adapter over roberta-base that serves the hybrid engine and teaches the seeds."""
    place = Home.find(home)
    if reset:
        weights.reset("classifier", place)
        return
    from models.classifier import training
    from models.classifier.mixture import mixture

    folder, settings = required(data), training.Settings(layers=layers, epochs=epochs, minutes=minutes)
    lessons = mixture(folder, seed)
    classifier, tensors = training.fit(lessons, settings, seed)
    domains, scores = dict(Counter(lesson.domain for lesson in lessons)), training.validate(classifier, folder)
    record = {"data": domains, "settings": asdict(settings), "seed": seed, "scores": scores}
    with weights.saving("classifier", place, record) as draft:
        training.save(tensors, settings, draft)
    note(f"Saved in {weights.locate('classifier', place)}. Accuracy on held-out text: {scores}.")


@train.command("teacher")
def train_teacher(
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the labelled sentences.")],
    data: DataOption = None,
    minutes: MinutesOption = None,
    seed: SeedOption = 0,
    home: HomeOption = None,
) -> None:
    """Label sentences of many domains with the classifier, for `kg train polarity`. Run it again to resume."""
    from models.classifier.teacher import label_corpus

    label_corpus(required(data), Home.find(home), out, minutes, seed)


@evaluate.command("polarity")
def evaluate_polarity(
    data: DataOption = None,
    file: Annotated[Path | None, typer.Option(help="Your own labelled or star-rated file.")] = None,
    only: Annotated[
        list[str] | None, typer.Option("--set", help="sst, senticdb, tweets, tweets3, imdb or books. Default: all.")
    ] = None,
    engine: EngineOption = None,
    sample: SampleOption = 2500,
    peers: PeersOption = True,
    label_column: LabelColumnOption = None,
    scale: ScaleOption = None,
    text_column: options.TextColumnOption = None,
    encoding: options.EncodingOption = None,
    delimiter: options.DelimiterOption = None,
    sheet: options.SheetOption = None,
    file_format: options.FormatOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Accuracy of the score's sign, beside VADER, DistilBERT and the paper's claims. A zero counts half."""
    from loaders.tables import open_table
    from models.classifier import evaluation
    from models.classifier.systems import systems

    if file is None:
        sets = evaluation.public_sets(required(data), only)
    elif data or only:
        raise UsageError("--file cannot be combined with --data or --set. Pass one or the other.")
    else:
        table = open_table(file, encoding=encoding, delimiter=delimiter, sheet=sheet, file_format=file_format)
        sets = evaluation.own_sets(file.name, own_examples(table, text_column, label_column, scale))
    rows = evaluation.measure(sets, systems(engine or ["patterns"], peers, Home.find(home)), sample)
    print_rows(rows, as_json, "Polarity: accuracy in %, with its 95% interval")


@evaluate.command("checklist")
def evaluate_checklist(
    data: DataOption = None,
    engine: EngineOption = None,
    sample: SampleOption = 100,
    peers: PeersOption = True,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Failure rates on CheckList's behavioural tests (Ribeiro et al. 2020)."""
    from models.classifier.behaviour import checklist
    from models.classifier.systems import systems

    rows = checklist(required(data), systems(engine or ["patterns"], peers, Home.find(home)), sample)
    print_rows(rows, as_json, "CheckList: failures in %, with the 95% interval")


@evaluate.command("shifters")
def evaluate_shifters(
    data: DataOption = None,
    engine: EngineOption = None,
    sample: SampleOption = None,
    peers: PeersOption = True,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Accuracy on verb phrases in which the verb may reverse a polar noun (Schulder et al. 2017)."""
    from models.classifier.behaviour import shifter_sets
    from models.classifier.evaluation import measure
    from models.classifier.systems import systems

    rows = measure(shifter_sets(required(data)), systems(engine or ["patterns"], peers, Home.find(home)), sample)
    print_rows(rows, as_json, "Shifter phrases: accuracy in %, with its 95% interval")
