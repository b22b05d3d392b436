"""`kg train substitution`: remake the parts of the weights whose inputs are given, and keep the rest."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from kg import weights
from kg.commands.console import note
from kg.errors import KgError
from kg.home import Home
from kg.resources import nltk_folder
from loaders.tables import open_table
from loaders.wordnet import pointers, senses
from models.leaks import Leaks
from models.substitution import corpus, relations, sources, vectors
from models.substitution.benchmarks import SETS, Instance, read_instances, sample
from models.substitution.encoder import MASKED_MODEL, SENTENCE_ENCODER, Encoder
from models.substitution.features import Batch
from models.substitution.network import NETWORK, PRESETS, save_network
from models.substitution.offers import OFFERS, save_offers
from models.substitution.ranker import fit_ranker
from models.substitution.substituter import Substituter, batched, ranker_file
from models.substitution.thesaurus import THESAURUS, Thesaurus
from models.substitution.training import Schedule, train_network
from models.substitution.vectors import FIRST_WORD, MEANINGS, MODEL, VECTORS

DIMENSIONS, MEANING_DIMENSIONS, MIN_COUNT = 160, 136, 5
LST_WEIGHT = 4
"""LST-07's development set is small, and its sentences were chosen for ambiguity, so they are drawn more often."""


@dataclass(frozen=True)
class Recipe:
    corpora: Sequence[Path] = ()
    public: bool = True
    word2vec: Path | None = None
    donor: Path | None = None
    moby: Path | None = None
    data: Path | None = None
    preset: str = "small"
    steps: int = Schedule.steps
    encoder_sample: int = 0
    seed: int = 0


def remake(home: Home, recipe: Recipe) -> dict[str, Any]:
    """The new weights' record. Its `data`, `settings`, `seed` and `scores` are each by part."""
    current = weights.locate(MODEL, home)
    record = json.loads((current / weights.RECORD).read_text(encoding="utf-8"))
    dev = {name: read_instances(recipe.data, name, "dev") for name in SETS} if recipe.data else {}
    sentences = _read_corpus(recipe) if recipe.steps or recipe.moby else []
    counts, checkpoints = corpus.count_words(sentences), home.weights / f"{MODEL}.checkpoints"
    texts = [*(corpus.NLTK_TEXTS if recipe.public else ()), *(file.name for file in recipe.corpora)]
    text_record = {"texts": texts, "tokens": counts.total(), "leaks filtered": bool(recipe.data)}

    def made(part: str, data: Any, settings: Any, scores: Any = None) -> None:
        for key, value in (("data", data), ("settings", settings), ("seed", recipe.seed), ("scores", scores)):
            record[key][part] = value

    with weights.saving(MODEL, home, record) as folder:
        for file in current.iterdir():
            shutil.copyfile(file, folder / file.name)
        donor = (
            sources.read_spacy_vectors(recipe.donor)
            if recipe.donor
            else dict(zip(*vectors.word_vectors(home), strict=True))
        )
        if recipe.moby:
            _make_thesaurus(folder, recipe.moby, sentences, counts, donor)
            made(
                "thesaurus",
                text_record | {"links": ["WordNet 3.0", "Wiktionary", "Moby"]},
                {"encoder": SENTENCE_ENCODER},
            )
        if recipe.word2vec or recipe.donor:
            file = recipe.word2vec or nltk_folder("models/word2vec_sample") / "pruned.word2vec.txt"
            _make_vectors(folder, file, donor, counts, max(DIMENSIONS, PRESETS[recipe.preset].inputs))
            made(
                "vectors",
                {"word2vec": file.name, "donor": recipe.donor and recipe.donor.name},
                {"min count": MIN_COUNT},
            )
        if recipe.steps:
            schedule = Schedule(recipe.steps, recipe.seed)
            loss = _make_network(folder, sentences, recipe.preset, schedule, checkpoints)
            made("network", text_record, asdict(PRESETS[recipe.preset]) | asdict(schedule), {"loss": loss})
        for ranker, lists in _make_rankers(folder, dev, recipe) if dev else ():
            encoders = [SENTENCE_ENCODER, MASKED_MODEL] if ranker == "accurate" else []
            made(f"ranker {ranker}", {"development sets": SETS, "lists": lists}, {"encoders": encoders})
    shutil.rmtree(checkpoints, ignore_errors=True)
    return dict(record)


def _read_corpus(recipe: Recipe) -> list[list[str]]:
    def texts() -> Iterator[str]:
        for table in tables:
            yield from (row.text for row in table.texts())
        if recipe.public:
            yield from corpus.public_texts()

    tables = [open_table(path) for path in recipe.corpora]
    sentences = corpus.read_sentences(texts(), Leaks.load(recipe.data) if recipe.data else Leaks(()))
    if not sentences:
        raise KgError(
            f"The corpus has no sentence of 2 to {corpus.LONGEST_SENTENCE} words. Pass --corpus running text."
        )
    note(f"Read {len(sentences):,} sentences.")
    return sentences


def _make_thesaurus(
    folder: Path, moby: Path, sentences: list[list[str]], counts: Counter[str], donor: dict[str, vectors.Floats]
) -> None:
    lemmas = relations.choose_lemmas(senses(), counts, donor)
    inputs = (sources.read_translations(senses()), sources.read_moby(moby), sources.read_irregular(), sentences)
    relations.make_thesaurus(lemmas, senses(), pointers(), *inputs).save(folder / THESAURUS)
    meanings = vectors.reduce(Encoder(SENTENCE_ENCODER).embed_alone(lemmas), MEANING_DIMENSIONS)
    vectors.save_vectors(folder / MEANINGS, lemmas, meanings)


def _make_vectors(
    folder: Path, file: Path, donor: dict[str, vectors.Floats], counts: Counter[str], dimensions: int
) -> None:
    known, thesaurus = vectors.read_word2vec(file), Thesaurus.load(folder / THESAURUS)
    wanted = {
        *thesaurus.words[: len(thesaurus.senses)],
        *(word for word, count in counts.items() if count >= MIN_COUNT),
    }
    words = sorted((word for word in wanted if word in known or word in donor), key=lambda word: (-counts[word], word))
    if not any(word in known and word in donor for word in words):
        raise KgError(f"{file} has no vector for a common English word. Pass --word2vec English vectors.")
    vectors.save_vectors(folder / VECTORS, words, vectors.reduce(vectors.extend(known, donor, words), dimensions))


def _make_network(
    folder: Path, sentences: list[list[str]], preset: str, schedule: Schedule, checkpoints: Path
) -> float:
    def report(step: int, loss: float) -> None:
        note(f"Step {step:,} of {schedule.steps:,}: loss {loss:.3f}")

    words, inputs = vectors.load_vectors(folder / VECTORS)
    stream = corpus.token_stream(sentences, vectors.token_numbers(words))
    if stream.max() < FIRST_WORD:
        raise KgError("No word of the corpus has a vector. Pass --corpus English text, or --word2vec vectors for it.")
    network, loss = train_network(stream, inputs, PRESETS[preset], schedule, checkpoints, report)
    save_network(network, folder / NETWORK)
    return round(loss, 4)


def _make_rankers(folder: Path, dev: dict[str, list[Instance]], recipe: Recipe) -> Iterator[tuple[str, int]]:
    save_offers(folder / OFFERS, (one for name in SETS for one in dev[name]), Thesaurus.load(folder / THESAURUS))
    substituter = Substituter(folder)
    plans: dict[str, int | None] = dict.fromkeys(("lexical", "fast", "generated"))
    for ranker, size in (plans | ({"accurate": recipe.encoder_sample} if recipe.encoder_sample else {})).items():
        lists = [
            (one, LST_WEIGHT if name == "LST-07" else 1)
            for name in SETS
            for one in sample(dev[name], size, recipe.seed)
        ]
        if ranker == "generated":
            proposed = substituter.proposer.propose([replace(one.target, candidates=None) for one, _ in lists])
            lists = [
                (Instance(t, one.answers), weight)
                for t, (one, weight) in zip(proposed, lists, strict=True)
                if t.candidates
            ]
        parts = [
            substituter.features[ranker](Batch(substituter.knowledge, group))
            for group in batched(one.target for one, _ in lists)
        ]
        features = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
        chances = np.array([weight for _, weight in lists], float)
        fit_ranker(features, [one.gold for one, _ in lists], chances, recipe.seed).save(ranker_file(folder, ranker))
        note(f"Fitted the {ranker} ranker to {len(lists):,} lists of candidates.")
        yield ranker, len(lists)
