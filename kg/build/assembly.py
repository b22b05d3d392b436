"""From the stages' merged tables to the nodes and links that the graph must hold."""

import numpy as np
import pandas as pd
import pyarrow as pa

from kg.build.recovery import Corrections
from kg.build.stage import Tables
from kg.build.trimming import trim
from kg.graph.schema import KNOWLEDGE_LABELS, built_properties
from kg.knowledge.polarity import concept_polarities, entity_polarities, steer

_LISTS = {"parts": "pos", "base": "base", "polarities": "polarity", "origins": "origin"}


def assemble(tables: Tables, corrections: Corrections, small: bool = False) -> Tables:
    """A table for each label, and `links`, with users' corrections in force."""
    tables = _with_corrected_primitives(tables, corrections)
    if small:
        tables = trim(tables, {name for name, _ in corrections.concepts})
    links = tables["links"].reindex(columns=list(dict.fromkeys([*tables["links"], "similarity", "role"])))
    links = links.assign(**{name: links[name].astype(float).round(6) for name in links.select_dtypes("floating")})
    primitives, entities = _filled(tables["Primitive"], base=0.0, effect=0), _filled(tables["Entity"], neutral=False)
    own = {primitive["name"]: primitive["correction"] for primitive in corrections.primitives}
    steers = steer(primitives["name"], links[links["start_label"] == "Primitive"], own)
    primitives["steer"] = primitives["name"].map(steers).astype(float)
    primitives["polarity"] = primitives["steer"].fillna(primitives["base"])
    composed = links.loc[links["type"] == "COMPOSED_OF", ["start", "end", "role", "pos"]]
    uses = concept_polarities(_uses(tables, links, primitives), composed, steers, corrections.concepts)
    entities["polarity"] = entity_polarities(entities, links[links["start_label"] == "Entity"], uses)
    graph = {label: tables[label] for label in KNOWLEDGE_LABELS}
    return graph | {
        "Primitive": primitives,
        "Concept": _folded(tables["Concept"], uses),
        "Entity": entities,
        "links": links,
    }


def _filled(table: pd.DataFrame, **defaults: object) -> pd.DataFrame:
    return table.assign(
        **{
            name: table[name].where(table[name].notna(), value).astype(type(value)) if name in table else value
            for name, value in defaults.items()
        }
    )


def _with_corrected_primitives(tables: Tables, corrections: Corrections) -> Tables:
    """A corrected primitive keeps its name and its members, whatever this build's clusters are."""
    if not corrections.primitives:
        return tables
    stored = pd.DataFrame(corrections.primitives)
    stored = stored[[name for name in built_properties("Primitive") if name in stored and name != "retired"]]
    primitives = pd.concat([tables["Primitive"], stored]).drop_duplicates("name").sort_values("name", ignore_index=True)
    links, kept = tables["links"], corrections.links
    members = kept[(kept["type"] == "EXPRESSES") & kept["start"].isin(tables["Concept"]["name"])]
    candidates = links[links["type"] == "EXPRESSES"]
    taken = pd.MultiIndex.from_frame(candidates[["start", "pos"]]).isin(
        list(zip(members["start"], members.get("pos", []), strict=True))
    )
    displaced = candidates.index[taken | candidates["end"].isin(stored["name"])]
    vanished = set(stored["name"]) - set(tables["Primitive"]["name"])
    around = kept[(kept["type"] != "EXPRESSES") & (kept["start"].isin(vanished) | kept["end"].isin(vanished))]
    around = around[around["start"].isin(primitives["name"]) & around["end"].isin(primitives["name"])]
    return tables | {
        "Primitive": primitives,
        "links": pd.concat([links.drop(displaced), members, around], ignore_index=True),
    }


def _uses(tables: Tables, links: pd.DataFrame, primitives: pd.DataFrame) -> pd.DataFrame:
    """A row for each concept and part of speech, in the order of the concepts and then commonest first."""
    key, names = ["concept", "pos"], tables["Concept"]["name"]
    members = links.loc[links["type"] == "EXPRESSES", ["start", "pos", "end", "similarity"]]
    members = members.rename(columns={"start": "concept", "end": "primitive"})
    base = tables.get("base", members[:0]).reindex(columns=[*key, "base", "origin", "note"])
    known = pd.concat([tables["parts"].sort_values("rank", kind="stable")[key], base[key], members[key]])
    rest = pd.DataFrame({"concept": names[~names.isin(known["concept"])], "pos": "other"})
    uses = pd.concat([known[known["concept"].isin(names)], rest]).drop_duplicates()
    uses = uses.merge(base.drop_duplicates(key), on=key, how="left").merge(members, on=key, how="left", validate="1:1")
    uses["effect"] = uses["primitive"].map(primitives.set_index("name")["effect"])
    uses = _filled(uses, base=0.0, origin="none", note="", effect=0.0)
    return uses.assign(base=uses["base"].round(4) + 0.0).sort_values("concept", kind="stable", ignore_index=True)


def _folded(concepts: pd.DataFrame, uses: pd.DataFrame) -> pd.DataFrame:
    """Each concept's uses as parallel lists. Notes and marks of correction are left out where there are none."""
    firsts = np.flatnonzero(~uses["concept"].duplicated())
    offsets = pa.array(np.append(firsts, len(uses)), pa.int32())

    def lists(column: str, present: pd.Series | None = None) -> pd.arrays.ArrowExtensionArray:
        absent = None if present is None else pa.array(~np.logical_or.reduceat(present.to_numpy(bool), firsts))
        values = pa.table(uses[[column]])[column]
        return pd.arrays.ArrowExtensionArray(pa.ListArray.from_arrays(offsets, values.combine_chunks(), mask=absent))

    return concepts.assign(
        polarity=uses["polarity"].to_numpy()[firsts],
        notes=lists("note", uses["note"] != ""),
        corrected=lists("corrected", uses["corrected"]),
        **{name: lists(column) for name, column in _LISTS.items()},
    )
