"""Reading ConceptNet, the build, the write path, the look-up commands and the procedures."""

import sys
import time
from contextlib import contextmanager
from functools import partial

import numpy as np
import pandas as pd
from isal import igzip

from kg.build.stage import links, merge
from kg.graph.admission import prepare
from kg.graph.connection import connect
from kg.graph.writer import synchronise
from kg.home import Home
from kg.server.managed import ManagedServer
from loaders.wordnet import senses

# The English relations of ConceptNet 5.7, in thousands of edges.
MIX = {
    "RelatedTo": 1704,
    "FormOf": 379,
    "DerivedFrom": 325,
    "HasContext": 233,
    "IsA": 230,
    "Synonym": 222,
    "UsedFor": 40,
}
MIX |= {"SimilarTo": 30, "Antonym": 19, "AtLocation": 28, "CapableOf": 23, "Causes": 17, "EtymologicallyRelatedTo": 173}
DETAILS = (
    '{"dataset": "/d/wiktionary/en", "license": "cc:by-sa/4.0", "sources": [{"contributor": '
    '"/s/resource/wiktionary/en", "process": "/s/process/wikiparsec/2"}], "weight": 1.0}'
)
READ = "import sys, pathlib; from loaders.conceptnet import load; load([pathlib.Path(sys.argv[1])])"


def run(bench):
    commands(bench)
    procedures(bench)
    rows = 34_000_000 if bench.large else 3_400_000
    file = write_conceptnet(bench.scratch / "sources" / "conceptnet-assertions-generated.csv.gz", rows)
    peer = bench.command("zcat | wc -l", ["sh", "-c", 'zcat "$0" | wc -l', file], rows)
    ours = bench.command("read ConceptNet", [sys.executable, "-c", READ, file], rows)
    bench.note("read ConceptNet, times the peer's time", ours / peer)
    writing(bench, rows // 31, rows // 10)
    with new_home(bench, "built") as home:
        build = [
            "kg",
            "build",
            "--home",
            home.path,
            "--sources",
            file.parent if bench.large else bench.data / "sources",
        ]
        bench.command("kg build", build)
        bench.note("Neo4j's memory after it, MB", ManagedServer(home).process().memory_info().rss >> 20)
        bench.command("kg build, unchanged", build)
        if bench.large:
            procedures(bench, home)


def commands(bench):
    ManagedServer(bench.home).start()
    for arguments in (["--help"], ["db", "status"], ["show", "shattered"], ["show", "person"], ["query", "RETURN 1"]):
        for attempt in ("", ", again"):
            bench.command(f"kg {' '.join(arguments)}{attempt}", ["kg", *arguments])
    bench.command("kg set INTACT -0.9", ["kg", "set", "INTACT", "-0.9"])
    bench.command("kg unset INTACT", ["kg", "unset", "INTACT"])


def procedures(bench, home=None):
    """On the 20 greatest hubs and 40 other names, after one pass to warm up."""
    sample = "MATCH (n:%s) WITH n ORDER BY COUNT { (n)--() } DESC WITH collect(n.name) AS names RETURN names[..20] + [i IN range(1, 40) | names[i * size(names) / 41]] AS names"  # noqa: E501
    with connect(home or bench.home) as store:
        concepts, primitives = (store.query(sample % label)[0]["names"] for label in ("Concept", "Primitive"))
        pairs = [f"reduce {name}" for name in concepts]
        calls = {"explain($x)": concepts, "primitive($x)": primitives, "polarity($x)": pairs, "search($x)": concepts}
        for call, names in (calls | {"near($x)": concepts, "propagate($x, 0.5)": primitives}).items():
            times = []
            for name in names * 2:
                began = time.perf_counter()
                store.query(f"CALL custom.kg.{call}", {"x": name})
                times.append(1000 * (time.perf_counter() - began))
            median, high = np.percentile(times[len(names) :], [50, 95])
            bench.note(f"{call}, ms: median, 95th percentile", f"{median:.0f}, {high:.0f}")


def writing(bench, nodes, edges):
    random, names = np.random.default_rng(0), pd.Series([f"concept {number}" for number in range(nodes)])
    ends = {
        "start": names.sample(edges, replace=True, random_state=0).array,
        "end": names[skewed(random, nodes, edges)].array,
    }
    table = pd.DataFrame(ends).assign(weight=1.0).drop_duplicates()
    graph = merge(
        {"made": {"Concept": pd.DataFrame({"name": names}), "links": links(table, "Concept", "Concept", "RELATED_TO")}}
    )

    def plain(store):
        for start in range(0, nodes, 10_000):
            rows = names[start : start + 10_000].tolist()
            store.query(
                "UNWIND $rows AS name CREATE (:Concept {kg_id: name, name: name, sources: ['made']})",
                {"rows": rows},
                True,
            )
        for start in range(0, len(table), 10_000):
            store.query(
                "UNWIND $rows AS row MATCH (a:Concept {kg_id: row.start}) MATCH (b:Concept {kg_id: row.end}) "
                "CREATE (a)-[:RELATED_TO {weight: row.weight, kg_source: 'made'}]->(b)",
                {"rows": table[start : start + 10_000].to_dict("records")},
                True,
            )

    seconds = []
    for name, write in (("plain UNWIND", plain), ("kg's writer", lambda store: synchronise(store, graph))):
        with new_home(bench, name) as home, connect(home) as store:
            prepare(store)
            seconds.append(
                bench.call(
                    f"write {nodes:,} nodes and {len(table):,} links: {name}", partial(write, store), nodes + len(table)
                )
            )
    bench.note("kg's writer, times as fast", seconds[0] / seconds[1])


@contextmanager
def new_home(bench, name):
    home = Home(bench.scratch / name)
    try:
        yield home
    finally:
        ManagedServer(home).stop()


def skewed(random, choices, size):
    return (choices * random.random(size) ** 4).astype(int)


def write_conceptnet(file, rows):
    """A tenth of the rows are English, over WordNet's words and made-up ones, with hubs."""
    random = np.random.default_rng(0)
    known = senses().groupby("lemma")["count"].sum().sort_values(ascending=False).index.str.replace(" ", "_").tolist()
    terms = (known + [f"{known[n % 9973]}{'_x'[n % 2]}{known[n // 97]}" for n in range(rows // 31)])[: rows // 31]
    shares = np.array(list(MIX.values())) / sum(MIX.values())
    file.parent.mkdir()
    with igzip.open(file, "wt", encoding="utf-8") as out:
        for _ in range(rows // 100_000):
            starts, ends = (
                random.integers(len(terms), size=100_000).tolist(),
                skewed(random, len(terms), 100_000).tolist(),
            )
            lines = []
            for row, relation in enumerate(random.choice(list(MIX), 100_000, p=shares).tolist()):
                start, end = f"/c/{'fr' if row % 10 else 'en'}/{terms[starts[row]]}/n", f"/c/en/{terms[ends[row]]}"
                lines.append(f"/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{DETAILS}\n")
            out.write("".join(lines))
    return file
