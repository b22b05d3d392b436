"""`kg analyze` beside DistilBERT and spaCy's own parse; its cold start; and its growth with the input."""

import json
import sys
from itertools import islice

from kg.knowledge.lexicon import Lexicon
from kg.resources import hub_folder, parser_folder
from kg.text.analyzer import Analyzer
from kg.text.parser import UNUSED_COMPONENTS, parse
from kg.text.startup import import_without
from models import labelled
from models.classifier.systems import DISTILBERT

IMPORT_SPACY = "import sys; sys.modules['torch'] = None; import spacy"


def run(bench) -> None:
    data, scale = bench.data / "eval", 10 if bench.large else 1
    reviews = [row.text for row in islice(labelled.imdb(data, "train"), 1500 * scale)]
    tweets = labelled.read_lines(data / "tweeteval" / "val_text.txt")
    few = reviews[: 150 * scale]
    inputs = {"reviews": reviews, "tweets": tweets * 3 * scale, "a book": ["\n\n".join(reviews[: 400 * scale])]}
    distilbert, seconds = _distilbert(), {}
    for name, texts in inputs.items():
        sentences = _sentences(texts)
        count, sample = len(sentences), sentences[:: len(sentences) // (150 * scale)]
        seconds[name] = _command(bench, f"kg analyze --file, {name} (sentences)", texts, count)
        peer = bench.call(f"DistilBERT float32, loaded, {name}", lambda s=sample: distilbert(s), len(sample))
        bench.note(f"times DistilBERT's rate, {name}", count / seconds[name] / (len(sample) / peer))
    bench.note("time for ten times the reviews", seconds["reviews"] / _command(bench, "a tenth of the reviews", few))
    _shares(bench, few)
    cold = bench.command("kg analyze, one sentence, cold", ["kg", "analyze", "The app does not sync on my tablet."])
    bench.note("times importing spaCy", cold / bench.command("import spaCy", [sys.executable, "-c", IMPORT_SPACY]))


def _sentences(texts):
    return [read.span(tokens[0], tokens[-1]).text for read in parse(texts) for tokens in read.sentences]


def _command(bench, name, texts, items=None):
    file = bench.scratch / "texts.jsonl"
    file.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts), encoding="utf-8")
    return bench.command(name, ["kg", "analyze", "--file", file, "--json"], items)


def _distilbert():
    """Batched by length, which is its fastest."""
    import torch
    import transformers

    folder = hub_folder(DISTILBERT)
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(folder, dtype=torch.float32).eval()

    @torch.inference_mode()
    def classify(sentences):
        ordered = sorted(sentences, key=len)
        for first in range(0, len(ordered), 16):
            model(**tokenizer(ordered[first : first + 16], padding=True, truncation=True, return_tensors="pt"))

    classify(["Warm up."])
    return classify


def _shares(bench, reviews):
    nlp = import_without("spacy", "torch").load(parser_folder(), exclude=UNUSED_COMPONENTS)
    analyzer, size = Analyzer(Lexicon.open(bench.home), bench.home), len(reviews)
    readings = analyzer.read(reviews)
    parses, denials = [one.parse for one in readings], [one.denials for one in readings]
    stock = bench.call("spaCy's parse alone, reviews", lambda: list(nlp.pipe(reviews, batch_size=8)), size)
    parsing = bench.call("our parse alone", lambda: parse(reviews), size)
    whole = bench.call("our whole analysis", lambda: analyzer.analyze(reviews), size)
    foci = bench.call("its foci alone", lambda: analyzer.focus_finder.find(parses, denials), size)
    bench.note("our whole analysis, as a share of spaCy's parse", whole / stock)
    bench.note("all but our parse, as a share of spaCy's parse", (whole - parsing) / stock)
    bench.note("foci, as a share of our analysis", foci / whole)
    for count in (2000, 4000, 40_000):
        bench.call(f"one review of {count:,} emoji", lambda count=count: analyzer.analyze(["😀" * count]))
