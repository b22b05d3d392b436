"""Texts that already sit on the user's own nodes."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count

from neo4j.graph import Node

from kg.errors import KgError
from kg.graph.store import Store
from kg.graph.values import plain
from kg.texts.cells import plain_cell
from kg.texts.table import Row, Table


@contextmanager
def query_table(store: Store, cypher: str) -> Iterator[Table]:
    """The rows of a read-only query that returns one node a row. Its other values, or else the node's, are the columns.

    They are copied to a temporary file first, so that what the ingest writes cannot change them.
    """
    columns: dict[str, None] = {}
    offsets = []
    with tempfile.TemporaryFile() as spool:
        for number, record in zip(count(1), store.rows(cypher)):
            nodes = [value for value in record.values() if isinstance(value, Node)]
            if len(nodes) != 1:
                raise KgError(
                    f"Row {number} of the query has {len(nodes)} nodes. It needs one to link back to, as in "
                    '"MATCH (t:Ticket) RETURN t, t.body AS text".'
                )
            values = {name: value for name, value in record.items() if not isinstance(value, Node)} or dict(nodes[0])
            cells = {name: plain_cell(plain(value)) for name, value in values.items()}
            columns |= dict.fromkeys(cells)
            offsets.append(spool.tell())
            pickle.dump(Row(number, cells, node=nodes[0].element_id), spool)
        if not columns:
            raise KgError("The query gives no rows with a text. Try it with `kg query`.")

        def read() -> Iterator[Row]:
            for offset in offsets:
                spool.seek(offset)
                yield pickle.load(spool)

        yield Table("The query", list(columns), read, "row", typed=True)
