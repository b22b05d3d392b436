"""What `kg db status` tells. It starts nothing."""

from typing import Any

from kg.errors import KgError
from kg.graph.store import Address, Store
from kg.home import Home
from kg.server.managed import ManagedServer

_INCOMPLETE = "incomplete: run `kg build` again"


def server_status(home: Home, show_password: bool = False) -> dict[str, Any]:
    server, address = ManagedServer(home), Address.from_environment()
    found: dict[str, Any] = {
        "running": False,
        "managed": address is None,
        "bolt": None,
        "browser": None,
        "username": "neo4j",
    }
    found |= {"home": str(home.path), "graph": _INCOMPLETE if home.unfinished.exists() else None}
    if address is None and server.is_ready():
        access = server.access()
        address, found["browser"] = access.address, access.browser
    if show_password:
        found["password"] = server.access().password if found["managed"] and server.has_password() else None
    if address:
        found |= {"bolt": address.uri, "username": address.username}
        try:
            with Store(address) as store:
                state = store.state()
        except KgError as error:
            return found | {"problem": str(error)}
        graph = _INCOMPLETE if not state.get("complete", True) else "complete" if state.get("build") else "not built"
        found |= {"running": True, "graph": found["graph"] or graph, "revision": state.get("revision")}
    return found
