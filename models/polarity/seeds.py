"""The learned seeds on disk, and the stage of the build that brings them into the graph."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd

from kg import weights
from kg.build.stage import Stage, Tables
from kg.home import Home

MODEL = "polarity"
_COLUMNS = ["concept", "pos", "polarity", "shift", "count", "source"]


def load(folder: Path) -> tuple[pd.DataFrame, dict[str, float]]:
    """The seeds, each concept's commonest part of speech first, and the rules' factors."""
    seeds, rules = (
        pd.read_csv(folder / name, sep="\t", keep_default_na=False, dtype={"concept": "str"})
        for name in ("seeds.tsv", "rules.tsv")
    )
    return seeds, dict(zip(rules["name"], rules["factor"], strict=True))


def save(home: Home, seeds: pd.DataFrame, rules: dict[str, float], record: dict[str, Any]) -> None:
    with weights.saving(MODEL, home, record) as folder:
        for name, table in (("seeds.tsv", seeds[_COLUMNS]), ("rules.tsv", _rule_table(rules))):
            table.to_csv(folder / name, sep="\t", index=False, lineterminator="\n", float_format="%g")


def stage(home: Home) -> Stage:
    folder = weights.locate(MODEL, home)
    return Stage("seeds", partial(_run, folder), {"weights": weights.fingerprint(MODEL, home)})


def _run(folder: Path, _: Tables) -> Tables:
    return tables(*load(folder))


def tables(seeds: pd.DataFrame, rules: dict[str, float]) -> Tables:
    """A concept records where its seed came from, in how many training texts it was met, and its shifts."""
    concepts = seeds.groupby("concept").agg(seed_source=("source", "first"), seed_count=("count", "sum"))
    shifts = seeds[seeds["shift"] != 1].pivot(index="concept", columns="pos", values="shift").add_prefix("shift_")
    return {
        "seeds": seeds[["concept", "pos", "polarity", "count"]],
        "Concept": concepts.join(shifts).reset_index(names="name"),
        "Rule": _rule_table(rules),
    }


def _rule_table(rules: dict[str, float]) -> pd.DataFrame:
    return pd.DataFrame({"name": list(rules), "factor": list(rules.values())})
