"""Users' own polarities, as a layer over what the build stored."""

from collections.abc import Sequence
from dataclasses import dataclass

from kg.errors import KgError, NotFoundError
from kg.graph.store import Row, Store, Transaction
from kg.knowledge.terms import PARTS, concept_name

_PART_NAMES = {"n": "noun", "v": "verb", "a": "adj", "adjective": "adj", "r": "adv", "adverb": "adv"}
_LONGEST = 200  # characters


@dataclass(frozen=True)
class Correction:
    name: str
    value: float | None  # None removes it
    pos: str | None = None
    place: str = ""  # where it was read, to open an error's message

    @classmethod
    def parse(cls, name: str, value: object, pos: str | None = None, place: str = "") -> "Correction":
        try:
            number = float(str(value).replace("−", "-").replace(",", "."))
        except ValueError:
            number = float("nan")
        if not -1 <= number <= 1:
            raise KgError(f'{place}"{value}" is not a polarity. Give a number from -1 to 1. Nothing was changed.')
        if not 0 < len(name.strip()) <= _LONGEST:
            raise KgError(f"{place}A name has 1 to {_LONGEST} characters. Nothing was changed.")
        return cls(name, number, part_of_speech(pos, place), place)


def part_of_speech(given: str | None, place: str = "") -> str | None:
    pos = (given or "").strip().lower()
    pos = _PART_NAMES.get(pos, pos)
    if pos and pos not in PARTS:
        raise KgError(f'{place}"{given}" is not a part of speech. Give one of {", ".join(PARTS)}.')
    return pos or None


def correct(store: Store, corrections: Sequence[Correction]) -> list[Row]:
    """Apply all of them or none. Returns `name`, `before` and `after` for each node that changed."""
    state = store.state()
    if not (state.get("build") and state.get("complete")):
        raise KgError("Corrections need a whole graph. Run `kg build` first.")
    return store.transact(lambda transaction: [row for one in corrections for row in _apply(transaction, one)])


def _apply(transaction: Transaction, correction: Correction) -> list[Row]:
    in_capitals = correction.name.isupper()
    name = correction.name.strip() if in_capitals else concept_name(correction.name)
    target, pos = transaction.run("corrections/inspect", name=name)[0], correction.pos
    if target["name"] is None and (in_capitals or correction.value is None):
        remedy = " To add a word or phrase, write it in lower case." if correction.value is not None else ""
        raise NotFoundError(f'{correction.place}"{name}" was not found in the graph.{remedy}')
    if pos and (target["primitive"] or pos not in (target["parts"] or [pos])):
        known = "a primitive" if target["primitive"] else f"known as {', '.join(target['parts'])}"
        raise KgError(f'{correction.place}"{target["name"]}" is {known}, not as {pos}. Leave the part of speech out.')
    if correction.value is not None:
        return transaction.run("corrections/set", name=name, value=correction.value, pos=pos)
    removed = [part for part in target["corrected"] if pos in (None, part)]
    if not removed:
        raise NotFoundError(
            f'"{target["name"]}" has no correction of its own to remove. `kg show` tells what it follows.'
        )
    return [row for part in removed for row in transaction.run("corrections/set", name=name, value=None, pos=part)]
