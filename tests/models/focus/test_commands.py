import gzip
import json

import pytest
from typer.testing import CliRunner

from cli import app
from kg import weights
from kg.errors import KgError
from kg.focus.topics import TopicModel

NOUNS = ["door", "window", "shop", "gate", "box", "file", "safe", "bar"]
ROLES = ["(ARG0*)", "*", "(ARGM-NEG*)", "(V*)", "(ARG1*", "*)", "*"]


def words(noun):
    return ["We", "did", "not", "open", "the", noun, "."]


@pytest.fixture
def run(home):
    def run(*arguments):
        done = CliRunner().invoke(app, [*map(str, arguments), "--home", str(home.path)], catch_exceptions=False)
        return [json.loads(line) for line in done.stdout.splitlines()] if "--json" in arguments else done.stdout

    return run


@pytest.fixture
def data(tmp_path):
    """The three corpora, in which the subject is always the focus."""
    candidates = [{"role": "ARG0", "span": [0, 1]}, {"role": "V", "span": [3, 4]}, {"role": "ARG1", "span": [4, 6]}]
    negation = {"sentence": 0, "cue": [2, 3], "candidates": candidates, "focus": 0}
    focus = "\n".join(json.dumps({"document": noun, "sentences": [words(noun)], **negation}) for noun in NOUNS)
    spans = "\n\n".join(
        "\n".join(
            f"doc{noun}\t0\t{n}\t{word}\tVB\t*\t-\t{'open.01' if n == 3 else '-'}\t{ROLES[n]}"
            for n, word in enumerate(words(noun))
        )
        for noun in NOUNS * 40
    )
    scope = "\n".join(
        f"story\t0\t{n}\t{word}\t_\t_\t*\t{word if n == 2 else '_'}\t{word if n in (0, 1, 3) else '_'}\t_"
        for n, word in enumerate(words("door"))
    )
    files = {f"focus/{split}.jsonl.gz": focus for split in ("train", "test")}
    files |= {f"propbank/ewt-{split}.gold_conll.gz": spans for split in ("train", "dev", "test")}
    for name, text in (files | {"cd-sco/CD-SCO-test.txt": scope}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(gzip.compress(text.encode()) if name.endswith(".gz") else text.encode())
    return tmp_path


def test_eval_negation_counts_cues_and_scope_tokens(run, data):
    assert [row["value"] for row in run("eval", "negation", "--data", data, "--json")] == [100, 75]


def test_a_trained_ranker_wins_until_it_is_reset(run, data):
    def accuracies():
        rows = run("eval", "focus", "--data", data, "--json")
        assert len(rows) == 2 * 8 + 29 and {row["labels"] for row in rows} == {"model-labelled"}
        return {(row["table"], row["method"]): row["value"] for row in rows if "method" in row}

    run("train", "focus", "--data", data)
    trained = accuracies()
    assert trained["gold roles", "fused"] == trained["raw text", "fused"] == 100
    assert (trained["gold roles", "random"], trained["gold roles", "last role"]) == (33.3, 0)
    run("train", "focus", "--reset")
    assert accuracies()["gold roles", "fused"] == 0


def test_eval_focus_scores_pb_foc(run, tmp_path):
    rows = zip(words("door"), ROLES, "---N---", ["*"] * 4 + ["FOCUS"] * 2 + ["*"], strict=True)
    (tmp_path / "gold.txt").write_text("\n".join(f"{w} 1 X * O * 0 X {r} {n} {f}" for w, r, n, f in rows))
    last = run("eval", "focus", "--pb-foc", tmp_path / "gold.txt", "--json")[1]
    assert (last["method"], last["value"], last["labels"]) == ("last role", 100, "PB-FOC")


def test_the_role_labeller_learns_a_treebank(run, data, home):
    run("train", "roles", "--data", data)
    assert weights.locate("roles", home).is_relative_to(home.path)
    assert [row["value"] for row in run("eval", "roles", "--data", data, "--json")] == [100] * 3


def test_topics_fit_a_users_file(run, tmp_path, home):
    texts = ["The waiter brought soup and bread and wine.", "The laptop has a screen and a keyboard and a battery."]
    (tmp_path / "mine.csv").write_text("\n".join(["text", *texts * 10]), encoding="utf-8")
    run("train", "topics", tmp_path / "mine.csv", "--topics", 2, "--alpha", 0.1)
    model = TopicModel.load(weights.locate("topics", home))
    soup, wine, screen = (model.counts[model.words.index(word)].argmax() for word in ("soup", "wine", "screen"))
    assert soup == wine != screen
    with pytest.raises(KgError, match="too few for 40 topics"):
        run("train", "topics", tmp_path / "mine.csv")
