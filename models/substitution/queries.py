"""Turning what a user asks, a word or a span in a text, into a target with a lemma and a part of speech."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from kg import weights
from kg.errors import KgError, UsageError
from kg.home import Home
from kg.knowledge.terms import concept_name
from kg.text.parse import Parse
from kg.text.parser import parse as parse_texts
from kg.texts.cells import cell_text
from kg.texts.table import Table
from models.substitution.knowledge import Knowledge
from models.substitution.substituter import Substituter, batched
from models.substitution.targets import Target
from models.substitution.vectors import MODEL

_PARTS = {"NOUN": "noun", "PROPN": "noun", "VERB": "verb", "AUX": "verb", "ADJ": "adj", "ADV": "adv"}
OPEN_PARTS = ("noun", "verb", "adj", "adv")


@dataclass(frozen=True)
class Query:
    text: str
    start: int
    end: int
    candidates: tuple[str, ...] | None = None
    pos: str | None = None
    id: str = "1"


def ask(word: str, text: str, candidates: str | None, pos: str | None, home: Home) -> Query:
    try:
        given = read_candidates(candidates)
    except ValueError as error:
        raise UsageError(f"--{error}.") from error
    return Query(text, *find_word(word, text, parse_texts([text], home)[0]), given, pos)


def answer(queries: Iterable[Query], home: Home, model: str, top: int) -> Iterator[dict[str, Any]]:
    """One row a query, in order."""
    substituter = Substituter(weights.locate(MODEL, home))
    for group in batched(queries):
        parses = parse_texts([query.text for query in group], home)
        targets = [to_target(query, parse, substituter.knowledge) for query, parse in zip(group, parses, strict=True)]
        for query, target, found in zip(group, targets, substituter.substitute(targets, model, top), strict=True):
            asked = {"id": query.id, "text": query.text, "start": query.start, "end": query.end}
            substitutes = [{"word": one.word, "score": round(one.score, 5), "form": one.form} for one in found]
            yield asked | {
                "word": target.word,
                "lemma": target.lemma,
                "pos": target.pos,
                "model": model,
                "substitutes": substitutes,
            }


def find_word(word: str, text: str, parse: Parse) -> tuple[int, int]:
    """Where a word first stands, in any letter case, or else where an inflected form of it does."""
    pattern = r"\s+".join(map(re.escape, word.split()))
    if pattern and (found := re.search(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)):
        return found.span()
    lemmas = concept_name(word).split()
    for first in range(len(parse.lemma) if lemmas else 0):
        if parse.lemma[first : first + len(lemmas)] == lemmas:
            return parse.start[first], parse.end[first + len(lemmas) - 1]
    raise KgError(f'"{word}" is not a word of the sentence. Give it as it is written there.')


def to_target(query: Query, parse: Parse, knowledge: Knowledge) -> Target:
    """A verb's particle belongs to the target: in "gave it up", "gave" stands for "give up"."""
    text, start, end, thesaurus = query.text, query.start, query.end, knowledge.thesaurus
    tokens = [i for i in range(len(parse.start)) if parse.start[i] < end and parse.end[i] > start]
    head = next((i for i in tokens if parse.head[i] == i or parse.head[i] not in tokens), None)
    word = concept_name(text[start:end])
    tagged = "other" if head is None else _PARTS.get(parse.pos[head], "other")
    known = [pos for pos in OPEN_PARTS if thesaurus.entry(knowledge.lemmatize(word, pos), pos) >= 0]
    # A tagger calls "cracked" in "a cracked screen" a verb, and may give a rare word a part that it never has.
    modifier = head is not None and parse.dep[head] in ("amod", "acomp") and "adj" in known
    pos = query.pos or ("adj" if modifier else tagged if tagged in (*known, "other") or not known else known[0])
    lemma, after = knowledge.lemmatize(word, pos), text[end:]
    if head is not None and pos == tagged and parse.word[head] == word:
        lemma = parse.lemma[head] if thesaurus.entry(parse.lemma[head], pos) >= 0 else lemma
        for particle in (i for i in parse.children[head] if parse.dep[i] == "prt" and i > head):
            if thesaurus.entry(phrase := f"{lemma} {parse.word[particle]}", "verb") >= 0:
                after = text[end : parse.start[particle]].rstrip() + text[parse.end[particle] :]
                return Target(
                    text[:start], f"{text[start:end]} {parse.word[particle]}", after, phrase, pos, query.candidates
                )
    return Target(text[:start], text[start:end], after, lemma, pos, query.candidates)


def read_queries(table: Table) -> Iterator[Query]:
    """Rows with `text`, `start` and `end`, and perhaps `candidates`, `pos` and `id`."""
    required = [table.column(name) for name in ("text", "start", "end")]
    optional = [table.find(name) for name in ("candidates", "pos", "id")]
    for number, row in enumerate(table.rows(), 1):
        text, start, end, candidates, pos, name = (row.cells.get(column or "") for column in (*required, *optional))
        try:
            span = _span(cell_text(text), start, end)
            yield Query(cell_text(text), *span, read_candidates(candidates), _part(pos), cell_text(name) or str(number))
        except ValueError as error:
            raise KgError(f"{table.where(row)}: {error}.") from error


def read_candidates(cell: Any) -> tuple[str, ...] | None:
    """From a list, a list in JSON, or words with commas, semicolons or bars between them.

    >>> read_candidates("eat; wolf down;eat")
    ('eat', 'wolf down')
    """
    if cell is None or (isinstance(cell, str) and not cell.strip()):
        return None
    if isinstance(cell, str):
        try:
            cell = json.loads(cell) if cell.lstrip().startswith("[") else re.split("[,;|]", cell)
        except json.JSONDecodeError as error:
            raise ValueError('candidates must be a list such as ["eat", "chew"], or eat;chew') from error
    if not isinstance(cell, Sequence) or not all(isinstance(word, str) for word in cell):
        raise ValueError('candidates must be a list of words, such as ["eat", "chew"]')
    return tuple(dict.fromkeys(word.strip() for word in cell if word.strip()))


def _span(text: str, *cells: Any) -> tuple[int, int]:
    written = [re.fullmatch(r"(\d{1,12})(?:[.,]0+)?", cell_text(cell).strip()) for cell in cells]
    numbers = [int(found[1]) for found in written if found]
    if len(numbers) < 2 or not numbers[0] < numbers[1] <= len(text) or not text[numbers[0] : numbers[1]].strip():
        given = " and ".join(cell_text(cell) or "nothing" for cell in cells)
        raise ValueError(
            f"start and end must mark a word among the text's {len(text)} characters, but they are {given}"
        )
    return numbers[0], numbers[1]


def _part(cell: Any) -> str | None:
    pos = cell_text(cell).strip().lower()
    if pos and pos not in OPEN_PARTS:
        raise ValueError(f'pos must be one of {", ".join(OPEN_PARTS)}, not "{pos}"')
    return pos or None
