"""Commands: training and measuring aspects."""

from collections import Counter
from typing import Annotated

import typer

from kg import weights
from kg.commands.console import HomeOption, JsonOption, ResetOption, note, print_rows
from kg.home import Home
from models.classifier.commands import DataOption, EngineOption, SeedOption, required

train = typer.Typer()
evaluate = typer.Typer()


@train.command("aspects")
def train_aspects(
    data: DataOption = None,
    leave_out: Annotated[
        str | None, typer.Option(help="A domain to measure on and not train on: restaurant or laptop.")
    ] = None,
    seed: SeedOption = 0,
    reset: ResetOption = False,
    home: HomeOption = None,
) -> None:
    """Learn which words name aspects and which opinions belong to them, with the lexicon in force."""
    place = Home.find(home)
    if reset:
        weights.reset("aspects", place)
        return
    from kg.knowledge.lexicon import Lexicon
    from kg.text.aspects import AspectFinder
    from models.aspects import training
    from models.aspects.evaluation import measure_marked
    from models.aspects.examples import training_examples
    from models.aspects.grades import Meanings

    lexicon = Lexicon.open(place)
    examples = training_examples(required(data), lexicon, place)
    kept, held = training.split(examples, leave_out)
    model = training.fit(kept, Meanings(kept), lexicon, seed)
    scores = measure_marked(AspectFinder(lexicon, place, model), held)
    settings = {"leave out": leave_out, "foreign": training.FOREIGN, "keenness": training.KEENNESS}
    record = {"data": Counter(row.domain for row in kept), "settings": settings, "seed": seed, "scores": scores}
    with weights.saving("aspects", place, record) as folder:
        model.save(folder)
    note(f"Saved in {weights.locate('aspects', place)}. On held-out sentences: {scores}.")


@evaluate.command("aspects")
def evaluate_aspects(
    data: DataOption = None, engine: EngineOption = None, as_json: JsonOption = False, home: HomeOption = None
) -> None:
    """Aspect spans and their polarity on SemEval-2014's restaurant test set."""
    from models import labelled
    from models.aspects.evaluation import measure
    from models.classifier.systems import analyzer

    texts, gold = zip(*labelled.semeval(required(data), "Restaurants_Test_Gold"), strict=True)
    rows = []
    for name in [str(one) for one in engine or ()] or ["patterns"]:
        found = [analysis.aspects for analysis in analyzer(name, Home.find(home)).analyze(texts)]
        rows += [{"system": name, **row} for row in measure(found, gold)]
    print_rows(rows, as_json, "Aspects on SemEval-2014 restaurants, %")
