"""Commands: `kg train polarity` and `kg eval ablation`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg import weights
from kg.commands.console import HomeOption, JsonOption, ResetOption, note, print_rows, print_table
from kg.errors import KgError, UsageError
from kg.home import Home, cache_folder
from loaders.commands.options import DelimiterOption, EncodingOption, FormatOption, SheetOption, TextColumnOption
from models.own_labels import LabelColumnOption, ScaleOption

if TYPE_CHECKING:
    import pandas as pd

    from kg.knowledge.lexicon import Lexicon
    from models.labelled import Example
    from models.polarity.parses import Parses

train = typer.Typer()
evaluate = typer.Typer()

DataOption = Annotated[Path | None, typer.Option("--data", help="The folder of public labelled sets.")]
TeacherOption = Annotated[Path | None, typer.Option("--teacher", help="The folder that `kg train teacher` filled.")]
SeedlessOption = Annotated[
    Path | None, typer.Option("--seedless", help="A home whose graph was built without learned seeds.")
]
REVIEWS = 12_000
FEWEST_ROWS = 20
_TAKES_EFFECT = "Scores change when `kg build` has put the seeds in the graph; `kg rescore` then renews stored texts."


@train.command("polarity")
def train_polarity(
    data: DataOption = None,
    teacher: TeacherOption = None,
    seedless: SeedlessOption = None,
    reviews: Annotated[int, typer.Option(min=0, help="How many of IMDb's training reviews to read.")] = REVIEWS,
    file: Annotated[Path | None, typer.Option(help="Adapt the seeds in force to your labelled or rated file.")] = None,
    text_column: TextColumnOption = None,
    label_column: LabelColumnOption = None,
    scale: ScaleOption = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    sheet: SheetOption = None,
    file_format: FormatOption = None,
    seed: Annotated[int, typer.Option(min=0, help="Seed of the random numbers.")] = 0,
    reset: ResetOption = False,
    home: HomeOption = None,
) -> None:
    """Learn each concept's polarity and each rule's factor, from public sets or from your own file."""
    where = Home.find(home)
    if reset + bool(data) + bool(file) != 1:
        raise UsageError("Pass one of --file (your own labels), --data (train anew) or --reset.")
    if reset:
        weights.reset("polarity", where)
        note(f"The shipped seeds are in force again. {_TAKES_EFFECT}")
        return
    if file:
        from loaders.tables import open_table
        from models.own_labels import own_examples

        table = open_table(file, encoding, delimiter, sheet, file_format)
        _adapt(own_examples(table, text_column, label_column, scale), table.name, where, seed)
    elif data:
        _train(data, teacher, seedless, reviews, where, seed)
    note(f"Saved in {weights.locate('polarity', where)}. {_TAKES_EFFECT} `kg train polarity --reset` goes back.")


@evaluate.command("ablation")
def evaluate_ablation(
    data: Annotated[Path, typer.Option(help="The folder of public labelled sets.")],
    seedless: SeedlessOption = None,
    senticnet: Annotated[Path | None, typer.Option(help="The published SenticNet 5, to run the patterns over.")] = None,
    leave_out: Annotated[
        bool, typer.Option("--leave-out", help="Instead, train again without each domain and measure on it (minutes).")
    ] = False,
    teacher: TeacherOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Measure what seeds, primitives, propagation, multiword concepts and each family of rules add."""
    where = Home.find(home)
    if leave_out:
        from models.polarity.transfer import leave_domains_out

        rows = list(leave_domains_out(*_corpus(data, teacher, 0, where, 0), _graph(seedless), where))
        print_rows(rows, as_json, "Accuracy of sign, %")
        return
    from itertools import chain

    from kg.graph.connection import current_lexicon
    from kg.text.parser import parse
    from loaders.senticnet import read_senticnet
    from loaders.sentiwordnet import sentiwordnet
    from models.classifier.evaluation import public_sets
    from models.polarity import ablation, seeds

    sets = public_sets(data, ["sst", "senticdb", "tweets"])
    examples = [example._replace(domain=name) for name, rows in sets.items() for example in rows]
    peers = [ablation.peer("SentiWordNet", sentiwordnet().eval("polarity = positive - negative"))]
    peers += [ablation.peer("SenticNet 5", read_senticnet(senticnet).assign(pos="other"))] if senticnet else []
    if not seedless:
        note("Pass --seedless to measure the graph without learned seeds too.")
    paper = ablation.seedless_variants(_lexicon_of(seedless)) if seedless else ()
    seen = set(seeds.load(weights.locate(seeds.MODEL, where))[0]["concept"])
    parses = parse([example.text for example in examples], where)
    rows = ablation.measure(examples, parses, chain(ablation.variants(current_lexicon(where)), paper, peers), seen)
    print_rows(rows, as_json, "Accuracy of sign, %")


def _train(data: Path, teacher: Path | None, seedless: Path | None, reviews: int, home: Home, seed: int) -> None:
    from dataclasses import asdict

    from models.polarity import seeds, training
    from models.polarity.fitting import Settings

    graph, settings = _graph(seedless), Settings()
    lessons, parses = _corpus(data, teacher, reviews, home, seed)
    found = training.learn(lessons, parses, graph, home, settings, seed)
    scores = training.held_scores(found.scores, lessons)
    used = {"texts": lessons["domain"].value_counts().to_dict(), "seedless graph": bool(seedless)}
    record = {"data": used, "settings": asdict(settings), "seed": seed, "scores": scores}
    seeds.save(home, training.chosen(found.entries), found.rules, record)
    print_table([{"held-out texts": name, "right, %": value} for name, value in scores.items()])


def _adapt(examples: "list[Example]", name: str, home: Home, seed: int) -> None:
    from dataclasses import asdict
    from tempfile import TemporaryDirectory

    from kg.knowledge.lexicon import Lexicon
    from models.polarity import adaptation, seeds
    from models.polarity.lessons import lessons
    from models.polarity.parses import Parses

    if len(examples) < FEWEST_ROWS or not {-1, 1} <= {example.label for example in examples}:
        raise KgError(
            f"{name} has too little to learn from: it needs {FEWEST_ROWS} labelled rows, some positive and some "
            "negative. To change a few words, use `kg set`."
        )
    rows, graph = lessons(examples, one_held_in=5), Lexicon.open(home).to_frame().query("not corrected")
    with TemporaryDirectory() as scratch:  # a user's words stay out of the shared cache
        current = seeds.load(weights.locate(seeds.MODEL, home))
        found = adaptation.adapt(rows, Parses([rows], home, Path(scratch)), *current, graph, seed)
    scores = {"before": found.before, "after": found.after}
    record = {"data": {name: len(rows)}, "settings": asdict(adaptation.SETTINGS), "seed": seed, "scores": scores}
    seeds.save(home, found.seeds, found.rules, record)
    kinds = {"own": "positive or negative", "neutral texts": "neutral"}
    print_table(
        [{"rows": kinds[kind], "before": found.before[kind], "after": found.after[kind]} for kind in found.after],
        f"Right on {rows['held'].sum():,} held-out rows, %",
    )
    print_table(found.changes.head(15).to_dict("records"), f"{len(found.changes):,} polarities changed")


def _corpus(data: Path, teacher: Path | None, reviews: int, home: Home, seed: int) -> "tuple[pd.DataFrame, Parses]":
    import pandas as pd

    from models.polarity.lessons import gold, taught
    from models.polarity.parses import Parses

    tables = (taught(teacher) if teacher else []) + gold(data, reviews, seed)
    return pd.concat(tables, ignore_index=True), Parses(tables, home, cache_folder() / "training parses")


def _graph(seedless: Path | None) -> "pd.DataFrame":
    from models.polarity.priors import NO_GRAPH

    return _lexicon_of(seedless).to_frame().query("not corrected") if seedless else NO_GRAPH


def _lexicon_of(seedless: Path) -> "Lexicon":
    from kg.knowledge.lexicon import Lexicon, newest

    home = Home.find(seedless)
    if newest(home.lexicon) is None or (lexicon := Lexicon.open(home)).rules:
        raise KgError(f"{seedless} has no lexicon without learned seeds. Run `kg build --no-seeds --home {seedless}`.")
    return lexicon
