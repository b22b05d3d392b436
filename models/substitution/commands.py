"""`kg substitute`, and training and measuring its models."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg import weights
from kg.commands.console import HomeOption, JsonOption, ResetOption, note, print_json, print_rows, print_table
from kg.errors import UsageError
from kg.home import Home
from loaders.commands.options import DelimiterOption, EncodingOption, FormatOption, HeaderLineOption, SheetOption

train = typer.Typer()
evaluate = typer.Typer()
app = typer.Typer()

Model = Literal["fast", "accurate"]


@app.command()
def substitute(
    word: Annotated[str | None, typer.Argument(help="A word or phrasal verb of the sentence.")] = None,
    sentence: Annotated[str | None, typer.Option("--in", help="The sentence.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="Rows with text, start, end and perhaps candidates; - is standard input.")
    ] = None,
    candidates: Annotated[
        str | None, typer.Option(help="Rank these, with commas between, instead of generating.")
    ] = None,
    pos: Annotated[Literal["noun", "verb", "adj", "adv"] | None, typer.Option(help="Default: the parser's.")] = None,
    model: Annotated[Model, typer.Option(help="accurate is slower, and downloads two encoders (1 GB).")] = "fast",
    top: Annotated[int, typer.Option(min=1, help="How many substitutes to generate.")] = 10,
    encoding: EncodingOption = None,
    delimiter: DelimiterOption = None,
    sheet: SheetOption = None,
    file_format: FormatOption = None,
    header_line: HeaderLineOption = None,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Words that could take a word's place in a sentence, best first."""
    if file is None and (word is None or sentence is None):
        raise UsageError(
            'Give a word and its sentence, as in: kg substitute bright --in "a bright boy". Or pass --file.'
        )
    if file is not None and (word, sentence, candidates, pos) != (None,) * 4:
        raise UsageError("--file takes no word, --in, --candidates or --pos. Put them in the file's columns.")
    from loaders.tables import open_table
    from models.substitution.queries import answer, ask, read_queries

    place = Home.find(home)
    if file is None:
        queries = [ask(word or "", sentence or "", candidates, pos, place)]
    else:
        # A bad row is then found before any answer is printed.
        queries = list(read_queries(open_table(file, encoding, delimiter, sheet, file_format, header_line)))
    for row in answer(queries, place, model, top):
        if as_json:
            print_json([row])
        elif row["substitutes"]:
            print_table(
                row["substitutes"], ("" if file is None else f"{row['id']}. ") + f"{row['lemma']} ({row['pos']})"
            )
        else:
            note(f'No substitute is known for "{row["word"]}" ({row["pos"]}). Try --pos, or give candidates.')


@train.command("substitution")
def train_substitution(
    corpus: Annotated[
        list[Path] | None, typer.Option(help="Plain text, a folder of it, or a table of texts. Repeatable.")
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Add NLTK's corpora, which are the default, to --corpus.")
    ] = False,
    word2vec: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="New input vectors: text, or *.bin.")
    ] = None,
    donor: Annotated[Path | None, typer.Option(help="A spaCy model's folder, for words that word2vec lacks.")] = None,
    moby: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Moby Thesaurus II, to remake the thesaurus.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(help="Labelled sets: refit the rankers, and keep test sentences out.")
    ] = None,
    preset: Annotated[Literal["small", "paper"], typer.Option(help="The network's sizes.")] = "small",
    steps: Annotated[int, typer.Option(min=0, help="Batches of 512 targets; 0 keeps the network.")] = 12_000,
    encoder_sample: Annotated[
        int, typer.Option(min=0, help="Also refit accurate, to so many targets of each set.")
    ] = 0,
    seed: Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Of every random choice.")] = 0,
    reset: ResetOption = False,
    home: HomeOption = None,
) -> None:
    """Train the substitution network, and the other parts whose inputs are given. A stopped run resumes."""
    if reset:
        weights.reset("substitution", Home.find(home))
        note("The shipped substitution weights are in force.")
        return
    if not steps and (word2vec or donor):
        raise UsageError("New vectors need a new network. Pass --steps 1 or more.")
    if encoder_sample and not data:
        raise UsageError(
            "--encoder-sample needs labelled targets. Pass --data the folder that holds lst07/ and coinco/."
        )
    from models.substitution.remake import Recipe, remake

    place = Home.find(home)
    remake(
        place,
        Recipe(corpus or (), public or not corpus, word2vec, donor, moby, data, preset, steps, encoder_sample, seed),
    )
    note(f"Saved the weights in {place.weights / 'substitution'}. Run kg build to use them in the graph.")


@evaluate.command("substitution")
def evaluate_substitution(
    data: Annotated[Path, typer.Option(help="The folder that holds lst07/ and coinco/.")],
    model: Annotated[Model | None, typer.Option(help="Only accurate, or only fast and the baselines.")] = None,
    sample: Annotated[int, typer.Option(min=0, help="Targets of each set for accurate; 0 takes all.")] = 2000,
    seed: Annotated[int, typer.Option(min=0, help="Of the sample.")] = 0,
    as_json: JsonOption = False,
    home: HomeOption = None,
) -> None:
    """Generalised average precision on LST-07 and CoInCo, with 95% intervals."""
    from models.substitution.evaluation import measure
    from models.substitution.substituter import Substituter

    substituter = Substituter(weights.locate("substitution", Home.find(home)))
    print_rows(list(measure(substituter, data, model, sample or None, seed)), as_json)
