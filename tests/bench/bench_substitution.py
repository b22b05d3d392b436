"""`kg substitute`, beside the cosine of two word vectors."""

import json

from kg import weights
from models.substitution.benchmarks import read_instances, sample
from models.substitution.evaluation import gaps, word2vec_alone
from models.substitution.substituter import Substituter
from models.substitution.targets import Target


def run(bench):
    instances = sample(read_instances(bench.data / "eval", "CoInCo", "test"), None if bench.large else 1000)
    targets = [instance.target for instance in instances]
    bare = [Target(t.before, t.word, t.after, t.lemma, t.pos) for t in targets]
    substituter = Substituter(weights.locate("substitution", bench.home))
    bench.call("substitution: fast, given candidates", lambda: substituter.substitute(targets), len(targets))
    bench.call("substitution: fast, generating", lambda: substituter.substitute(bare), len(bare))
    bench.call(
        "substitution: word2vec alone (peer)", lambda: gaps(substituter, instances, word2vec_alone), len(targets)
    )

    file = bench.scratch / "targets.jsonl"
    with file.open("w", encoding="utf-8") as rows:
        for t in targets:
            span = {"start": len(t.before), "end": len(t.before + t.word)}
            print(json.dumps({"text": t.before + t.word + t.after, "candidates": t.candidates} | span), file=rows)
    bench.command("kg substitute WORD, cold", ["kg", "substitute", "bright", "--in", "She is a bright student."])
    bench.command("kg substitute --file", ["kg", "substitute", "--file", file, "--json"], len(targets))
    if bench.large:
        substituter.substitute(targets[:1], "accurate")
        bench.call("substitution: accurate", lambda: substituter.substitute(targets[:200], "accurate"), 200)
