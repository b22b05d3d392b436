import pytest

from kg.weights import SHIPPED
from models.substitution.substituter import Substituter


@pytest.fixture(scope="session")
def substituter():
    return Substituter(SHIPPED / "substitution")


@pytest.fixture
def labelled(tmp_path):
    """Both sets in Melamud's layout, with the same few lines for development and test."""
    sentences = (
        "bright.a\t1\t1\ta bright boy solved it .\n"
        "bright.a\t2\t1\tthe bright lamp lit the café .\n"
        "bar.n.v\t3\t1\tthe bar closed .\n"
        "bar.n\t4\t1\tan iron bar .\n"
    )
    gold = (
        "bright.a 1 :: clever 3;smart 1;\n"
        "bright.a 2 :: shining 2;well-lit 1;\n"
        "bar.n.v 3 :: pub 4;\n"
        "bar.n 4 :: long rod 2;\n"
    )
    candidates = "bright.a::smart;shining;well-lit;clever\nbar.n::pub;long rod;barrier\n"
    files = {
        **dict.fromkeys(("lst07/lst_trial.preprocessed", "lst07/lst_test.preprocessed"), sentences),
        **{f"coinco/coinco_{split}.no_problematic.preprocessed": sentences for split in ("dev", "test")},
        **dict.fromkeys(("lst07/lst_trial.gold", "lst07/lst_test.gold", "coinco/coinco_all.no_problematic.gold"), gold),
        **dict.fromkeys(("lst07/lst.gold.candidates", "coinco/coinco.no_problematic.candidates"), candidates),
    }
    for name, text in files.items():
        (tmp_path / "eval" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "eval" / name).write_text(text, encoding="latin-1")
    return tmp_path / "eval"
