"""Opening the graph that a command works on, with a lexicon that matches it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kg.graph.admission import Consent, admit, check_format, check_version, prepare
from kg.graph.store import Address, Store
from kg.home import Home
from kg.knowledge.compiler import refresh_lexicon
from kg.server.managed import ManagedServer

if TYPE_CHECKING:
    from kg.knowledge.lexicon import Lexicon


@contextmanager
def connect(home: Home, write: bool = False, consent: Consent | None = None) -> Iterator[Store]:
    """The server that NEO4J_URI names, else the home's own, which is started and left running."""
    with Store(Address.from_environment() or ManagedServer(home).start().address) as store:
        if not store.address.managed:
            check_version(store.read("graph/version")[0]["version"], store.address.host)
        check_format(store)
        if write:
            admit(store, consent)
            prepare(store)
        refresh_lexicon(store, home)
        yield store


def current_lexicon(home: Home) -> "Lexicon":
    """The lexicon for analysis. It starts no server, but follows the home's own if that is up."""
    from kg.knowledge.lexicon import Lexicon

    if Address.from_environment() is None and ManagedServer(home).is_ready():
        with connect(home):
            pass
    return Lexicon.open(home)
