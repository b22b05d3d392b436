"""Commands that train and measure negation, roles, topics and focus."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg import weights
from kg.commands.console import HomeOption, JsonOption, ResetOption, note, print_rows
from kg.errors import UsageError
from kg.home import Home
from loaders.commands.options import (
    DelimiterOption,
    EncodingOption,
    FormatOption,
    HeaderLineOption,
    SheetOption,
    TextColumnOption,
)

if TYPE_CHECKING:
    from kg.focus.finder import FocusFinder

train = typer.Typer()
evaluate = typer.Typer()

DataOption = Annotated[Path | None, typer.Option("--data", help="The folder of labelled sets.")]
SeedOption = Annotated[int, typer.Option("--seed", min=0, max=2**32 - 1, help="For every random choice.")]
SplitOption = Annotated[str, typer.Option("--split", help="train, dev or test.")]
PbFocOption = Annotated[Path | None, typer.Option("--pb-foc", help="A gold file of PB-FOC, in place of --data.")]
_CAVEAT = "The labels are model-labelled, so these figures cannot be compared with the paper's 69.39 on PB-FOC."


@train.command("roles")
def train_roles(
    data: DataOption = None, seed: SeedOption = 0, reset: ResetOption = False, home: HomeOption = None
) -> None:
    """Train the role labeller on PropBank's spans, without the documents of the focus test split."""
    place = Home.find(home)
    if reset:
        return weights.reset("roles", place)
    from kg.knowledge.lexicon import Lexicon
    from loaders.focus_corpus import read_focus
    from loaders.role_spans import read_role_spans
    from models.focus import roles

    folder, lexicon = roles.treebank_folder(_needed(data)), Lexicon.open(place)
    held_out = {gold.document for file in _needed(data).glob("focus/test.jsonl.gz") for gold in read_focus(file)}
    training, dev = (list(roles.examples(read_role_spans(folder, s), held_out)) for s in ("train", "dev"))
    labeller = roles.train(training, lexicon, seed, note)
    scores = roles.evaluate(labeller, dev, lexicon)
    source = f"{len(training):,} verbs of PropBank's English Web Treebank, training split; scores are on its dev split"
    record = {"data": source, "settings": roles.SETTINGS, "seed": seed, "scores": scores}
    with weights.saving("roles", place, record) as draft:
        labeller.save(draft)
    return print_rows(scores, False, "Roles, dev split")


@train.command("topics")
def train_topics(
    file: Annotated[Path | None, typer.Argument(help="Your texts, in any format that `kg ingest` reads.")] = None,
    data: Annotated[Path | None, typer.Option("--data", help="Remake the general model from this folder.")] = None,
    topics: Annotated[int, typer.Option(min=2, max=1000, help="T, the number of topics.")] = 40,
    alpha: Annotated[float | None, typer.Option(min=1e-6, help="The prior of a text's topics. Default: 50/T.")] = None,
    beta: Annotated[float, typer.Option(min=1e-6, help="The prior of a topic's words.")] = 0.1,
    text_column: TextColumnOption = None,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    sheet: SheetOption = None,
    file_format: FormatOption = None,
    header_line: HeaderLineOption = None,
    seed: SeedOption = 0,
    reset: ResetOption = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Fit the word-topic graph's topics to your own texts, and list them."""
    place = Home.find(home)
    if reset:
        return weights.reset("topics", place)
    if (file is None) == (data is None):
        raise UsageError("Give either a file of texts or --data, such as `kg train topics reviews.csv`.")
    from loaders.tables import open_table
    from models.focus import topics as lda

    if file is None:
        texts, source = lda.general_texts(_needed(data)), lda.GENERAL_SOURCES
    else:
        table = open_table(file, encoding, delimiter, sheet, file_format, header_line=header_line)
        texts, source = lda.table_texts(table, text_column, note), table.name
    documents = lda.content_lemmas(list(texts), place, seed)
    note(f"Fitting {topics} topics to {len(documents):,} texts")
    model = lda.train(documents, topics, alpha or 50 / topics, beta, seed)
    settings = {"topics": topics, "alpha": model.alpha, "beta": beta}
    scores = {"texts": len(documents), "content words": sum(map(len, documents)), "vocabulary": len(model.words)}
    with weights.saving(
        "topics", place, {"data": source, "settings": settings, "seed": seed, "scores": scores}
    ) as draft:
        model.save(draft)
    return print_rows([{"topic": number, "words": name} for number, name in enumerate(model.names)], as_json)


@train.command("focus")
def train_focus(
    data: DataOption = None,
    pb_foc: PbFocOption = None,
    seed: SeedOption = 0,
    reset: ResetOption = False,
    home: HomeOption = None,
) -> None:
    """Train the fused ranker, and its twin without the graph for comparison."""
    place = Home.find(home)
    if reset:
        return weights.reset("focus", place)
    from loaders.focus_corpus import read_pb_foc
    from models.focus import ranker
    from models.focus.trials import with_gold_roles

    negations = read_pb_foc(pb_foc) if pb_foc else ranker.training_negations(_needed(data))
    trials = with_gold_roles(negations)
    features = {"fused": ranker.described(trials, _finder(place).topics), "graphless": ranker.described(trials, None)}
    scores = [{"ranker": name, "accuracy": ranker.cross_validated(trials, own, seed)} for name, own in features.items()]
    source = f"{len(negations)} " + (
        "negations of PB-FOC" if pb_foc else "model-labelled negations of the English Web Treebank"
    )
    record = {"data": source, "settings": {"penalty": ranker.PENALTY}, "seed": seed, "scores": scores}
    with weights.saving("focus", place, record) as draft:
        for name, own in features.items():
            ranker.fit(own, trials.right).save(draft, name)
    return print_rows(scores, False, "Cross-validated, with gold roles")


@evaluate.command("negation")
def evaluate_negation(
    data: DataOption = None, split: SplitOption = "test", as_json: JsonOption = False, home: HomeOption = None
) -> None:
    """Cue and scope F1 on CD-SCO."""
    from kg.text.parser import parse_tokens
    from loaders.cd_sco import read_cd_sco
    from models.focus import scope

    sentences = read_cd_sco(_needed(data) / "cd-sco", split)
    parse = parse_tokens([sentence.words for sentence in sentences])
    print_rows(scope.evaluate(sentences, parse), as_json, f"CD-SCO, {split} split")


@evaluate.command("roles")
def evaluate_roles(
    data: DataOption = None, split: SplitOption = "test", as_json: JsonOption = False, home: HomeOption = None
) -> None:
    """The role labeller's argument F1 on the English Web Treebank."""
    from loaders.role_spans import read_role_spans
    from models.focus import roles

    sentences, finder = read_role_spans(roles.treebank_folder(_needed(data)), split), _finder(Home.find(home))
    rows = roles.evaluate(finder.labeller, list(roles.examples(sentences)), finder.lexicon)
    print_rows(rows, as_json, f"Roles, {split} split")


@evaluate.command("focus")
def evaluate_focus(
    data: DataOption = None,
    pb_foc: PbFocOption = None,
    split: Annotated[str, typer.Option("--split", help="train or test.")] = "test",
    wordnet: Annotated[bool, typer.Option("--wordnet", help="Add the variant that needs WordNet.")] = False,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Focus accuracy of baselines, the paper's variants and the fused ranker, and the paper's sweep of μ and λ."""
    from kg.focus.ranker import Ranker
    from loaders.focus_corpus import read_focus, read_pb_foc
    from models.focus.evaluation import compare, sweep
    from models.focus.trials import from_raw_text, with_gold_roles

    negations = read_pb_foc(pb_foc) if pb_foc else read_focus(_needed(data) / "focus" / f"{split}.jsonl.gz")
    finder = _finder(Home.find(home))
    graphless, gold = (
        Ranker.load(weights.locate("focus", finder.home), "graphless"),
        with_gold_roles(negations),
    )
    labels = {"labels": "PB-FOC" if pb_foc else "model-labelled"} if as_json else {}
    for name, rows in (
        ("gold roles", compare(gold, finder, graphless, wordnet)),
        ("raw text", compare(from_raw_text(negations, finder), finder, graphless, wordnet)),
        ("sweep, gold roles", sweep(gold, finder)),
    ):
        table = {"table": name} if as_json else {}
        print_rows([table | row | labels for row in rows], as_json, f"Focus accuracy: {name}")
    if not pb_foc:
        note(_CAVEAT) if as_json else typer.echo(_CAVEAT)


def _needed(data: Path | None) -> Path:
    if data is None:
        raise UsageError("Pass --data, the folder that holds focus/, cd-sco/ and the other labelled sets.")
    return data


def _finder(home: Home) -> "FocusFinder":
    from kg.focus.finder import FocusFinder
    from kg.knowledge.lexicon import Lexicon

    return FocusFinder(Lexicon.open(home), home)
