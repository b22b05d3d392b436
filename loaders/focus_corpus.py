"""Negations labelled with their focus: JSON Lines over the English Web Treebank, and PB-FOC's columns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path

from kg.errors import KgError
from kg.focus.roles import GRAMMATICAL, Argument
from loaders.conll import bracketed_spans, read_blocks, read_text
from loaders.role_spans import RoleSentence

_PB_FOC_COLUMNS, _TREEBANK_COLUMNS = 8, 4


@dataclass(frozen=True)
class LabelledNegation:
    """Token numbers run through the whole document."""

    document: str
    sentences: list[list[str]]
    cue: int
    verb: int
    candidates: list[Argument]  # in the text's order; role V is the verb itself
    focus: int | None  # which candidate; None where the marked tokens are no candidate


def read_focus(path: Path) -> list[LabelledNegation]:
    """One negation a line: `document`, `sentences`, `sentence`, `cue`, `candidates` (`role`, `span`) and `focus`."""
    negations = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            shift = sum(map(len, row["sentences"][: row["sentence"]]))
            spans = [Argument(c["role"], shift + c["span"][0], shift + c["span"][1]) for c in row["candidates"]]
            verb = {span.role: span.start for span in reversed(spans)}["V"]
            focus = range(len(spans))[row["focus"]]
            negations.append(
                LabelledNegation(row["document"], row["sentences"], shift + row["cue"][0], verb, spans, focus)
            )
        except (ValueError, LookupError, TypeError) as error:
            raise KgError(f"{path}, line {number} is not a labelled negation ({error!r}). Mend that line.") from error
    return negations


def read_standoff(path: Path, treebank: Sequence[RoleSentence]) -> list[LabelledNegation]:
    """Foci given by position in a treebank: document, sentence, verb and the focus's first token."""
    documents = {name: list(group) for name, group in groupby(treebank, lambda sentence: sentence.document)}
    names = {name.split("/", 2)[-1]: name for name in documents}
    negations = []
    for line in read_text(path).splitlines():
        name, *numbers = line.split("\t")
        if name not in names:
            continue
        (at, verb, first), sentences = map(int, numbers), documents[names[name]]
        shift = sum(len(sentence.words) for sentence in sentences[:at])
        roles = next(found.arguments for found in sentences[at].verbs if found.predicate == verb)
        cue = next(span.start for span in roles if span.role == "ARGM-NEG")
        spans = [Argument("V", verb, verb + 1), *(span for span in roles if not span.role.startswith(GRAMMATICAL))]
        spans.sort(key=lambda span: span.start)
        words, focus = [sentence.words for sentence in sentences], [span.start for span in spans].index(first)
        negations.append(LabelledNegation(names[name], words, shift + cue, shift + verb, _moved(spans, shift), focus))
    return negations


def read_pb_foc(path: Path) -> list[LabelledNegation]:
    """PB-FOC (Blanco and Moldovan 2011), plain or merged with the Treebank.

    A sentence with a focus column is an instance, and the sentences either side are its context.
    """
    blocks = [(line, _without_index(rows)) for line, rows in read_blocks(path, _PB_FOC_COLUMNS)]
    labelled = [any(row[-1] == "FOCUS" for row in rows) for _, rows in blocks]
    negations = []
    for at, (line, rows) in enumerate(blocks):
        if labelled[at]:
            near = [n for n in (at - 1, at, at + 1) if n == at or (0 <= n < len(blocks) and not labelled[n])]
            sentences = [[row[0] for row in blocks[n][1]] for n in near]
            shift = [0, *accumulate(map(len, sentences))][near.index(at)]
            negations.append(_instance(f"{path}, line {line}", rows, sentences, shift))
    if not negations:
        raise KgError(f"{path} marks no token as FOCUS in its last column. Pass a gold file of PB-FOC.")
    return negations


def _without_index(rows: list[list[str]]) -> list[list[str]]:
    """Drop a merged copy's index columns. The third column of a plain one is a part of speech, never a number."""
    return [row[_TREEBANK_COLUMNS:] for row in rows] if rows[0][2].isdigit() else rows


def _instance(where: str, rows: list[list[str]], sentences: list[list[str]], shift: int) -> LabelledNegation:
    *roles, marks, focus = list(zip(*rows, strict=True))[_PB_FOC_COLUMNS:] or [(), ()]
    verb = marks.index("N") if "N" in marks else -1
    frames = [bracketed_spans(column) for column in roles]
    frame = next((f for f in frames if any(s.role == "V" and s.start <= verb < s.stop for s in f)), None)
    if frame is None:
        raise KgError(f"{where}: the sentence has no verb that is marked N and has a role column. Mend it.")
    frame = [span._replace(role=_long_name(span.role)) for span in frame]
    cue = next((span for span in frame if span.role == "ARGM-NEG"), Argument("ARGM-NEG", verb, verb + 1))
    candidates = [span for span in frame if not span.role.startswith(GRAMMATICAL)]
    # The scorer wants the very tokens: the negation word stands for the verb, and a role includes its continuations.
    marked = {token for token, cell in enumerate(focus) if cell == "FOCUS"}
    answers = [_tokens([cue]) if span.role == "V" else _tokens(_parts(span, candidates)) for span in candidates]
    return LabelledNegation(
        where,
        sentences,
        shift + cue.start,
        shift + verb,
        _moved(candidates, shift),
        answers.index(marked) if marked in answers else None,
    )


def _moved(spans: list[Argument], shift: int) -> list[Argument]:
    return [Argument(role, shift + start, shift + stop) for role, start, stop in spans]


def _long_name(role: str) -> str:
    """CoNLL-2005's A1 and AM-TMP as PropBank's ARG1 and ARGM-TMP."""
    prefix, name = (role[:2], role[2:]) if role.startswith(("C-", "R-")) else ("", role)
    return prefix + ("ARG" + name[1:] if name.startswith("A") and not name.startswith("ARG") else name)


def _parts(span: Argument, candidates: list[Argument]) -> list[Argument]:
    return [span, *(other for other in candidates if other.role == f"C-{span.role}")]


def _tokens(spans: list[Argument]) -> set[int]:
    return {token for span in spans for token in range(span.start, span.stop)}
