"""The connection to Neo4j: named statements, with values as parameters, retried when a failure is transient."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self, TypeVar
from urllib.parse import urlsplit

from kg.errors import KgError
from kg.graph.statements import statement
from kg.text.startup import import_without

if TYPE_CHECKING:
    import pandas as pd

    from kg.knowledge.lexicon import Version

Row = dict[str, Any]
T = TypeVar("T")


@dataclass(frozen=True)
class Address:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = None
    managed: bool = False

    @classmethod
    def from_environment(cls) -> "Address | None":
        """The user's own server, if NEO4J_URI names one."""
        uri = os.environ.get("NEO4J_URI")
        if not uri:
            return None
        if "@" in uri:
            raise KgError("NEO4J_URI holds a user name or password. Give them in NEO4J_USERNAME and NEO4J_PASSWORD.")
        username, password = os.environ.get("NEO4J_USERNAME") or "neo4j", os.environ.get("NEO4J_PASSWORD", "")
        return cls(uri, username, password, os.environ.get("NEO4J_DATABASE") or None)

    @property
    def host(self) -> str:
        return urlsplit(self.uri).netloc or self.uri


class Transaction:
    def __init__(self, transaction: Any) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.run_text(statement(name), parameters)

    def run_text(self, cypher: str, parameters: Mapping[str, Any]) -> list[Row]:
        return [dict(record.items()) for record in self._transaction.run(cypher, parameters)]


class Store:
    def __init__(self, address: Address) -> None:
        # The driver imports these only to accept their values as parameters, which our commands never pass.
        neo4j = import_without("neo4j", "pandas", "pyarrow")
        self.address = address
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                address.uri,
                auth=(address.username, address.password),
                connection_timeout=10,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
            try:
                self._driver.verify_connectivity()
            except BaseException:
                self._driver.close()
                raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._driver.close()

    def transact(self, work: Callable[[Transaction], T], write: bool = True) -> T:
        """All of `work` or none of it. It may be called more than once."""
        with self._session(write) as session:
            execute = session.execute_write if write else session.execute_read
            return execute(lambda transaction: work(Transaction(transaction)))

    def run(self, cypher: str, parameters: Mapping[str, Any], write: bool = False) -> list[Row]:
        """One of our own statements, as text."""
        return self.transact(lambda transaction: transaction.run_text(cypher, parameters), write)

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.run(statement(name), parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        return self.run(statement(name), parameters, write=True)

    def call(self, procedure: str, /, **parameters: Any) -> list[Row]:
        """A procedure as a plain query, which needs no APOC."""
        from kg.graph.procedures import procedures

        found = procedures()[procedure]
        return self.run(found.body, found.defaults | parameters, write=found.mode == "write")

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """Rows as they arrive, for results too large to hold."""
        return self.rows(statement(name), parameters)

    def frame(self, name: str, /, **parameters: Any) -> "pd.DataFrame":
        return self.table(statement(name), parameters)

    def table(self, cypher: str, parameters: Mapping[str, Any], write: bool = False) -> "pd.DataFrame":
        import pandas as pd

        with self._session(write) as session:
            result = session.run(cypher, dict(parameters))
            return pd.DataFrame(list(map(tuple, result)), columns=list(result.keys()))

    def rows(
        self, cypher: str, parameters: Mapping[str, Any] | None = None, write: bool = False, database: str | None = None
    ) -> Iterator[Row]:
        """Any Cypher, run once. The server refuses a write unless `write` is true."""
        with self._session(write, database) as session:
            for record in session.run(cypher, dict(parameters or {})):
                yield dict(record.items())

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None, write: bool = False) -> list[Row]:
        return list(self.rows(cypher, parameters, write))

    def state(self) -> Row:
        """The properties of the graph's KgState node; none if kg has never written here."""
        return next((row["state"] for row in self.read("graph/state")), {})

    def version(self) -> "Version":
        from kg.knowledge.lexicon import Version

        state = self.state()
        return Version(state.get("build", ""), state.get("revision", 0), state.get("stamp", ""))

    @contextmanager
    def _session(self, write: bool, database: str | None = None) -> Iterator[Any]:
        with (
            self._explained(),
            self._driver.session(
                database=database or self.address.database,
                default_access_mode="WRITE" if write else "READ",
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                fetch_size=10_000,
            ) as session,
        ):
            yield session

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from neo4j import exceptions

        host = self.address.host
        try:
            yield
        except exceptions.AuthError as error:
            raise KgError(
                f"{host} refused the user {self.address.username}. Check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except exceptions.Neo4jError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise KgError("The query would change the graph. Pass --write to allow that.") from error
            raise KgError(f"Neo4j at {host} says: {error.message}") from error
        except exceptions.ConfigurationError as error:
            raise KgError(
                f"{self.address.uri} is not a Neo4j address such as neo4j+s://host:7687. Check NEO4J_URI."
            ) from error
        except exceptions.DriverError as error:
            remedy = (
                "Run the command again to start it." if self.address.managed else "Check NEO4J_URI and that it runs."
            )
            raise KgError(f"Neo4j at {host} does not answer ({str(error).partition(chr(10))[0]}). {remedy}") from error
        except OverflowError as error:
            raise KgError(
                f"Neo4j stores whole numbers of 64 bits at most ({error}). Give the value as text."
            ) from error
