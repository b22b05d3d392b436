"""`kg db`: the managed server."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.commands.console import HomeOption, JsonOption, YesOption, confirm, note, print_json
from kg.errors import KgError
from kg.home import Home

if TYPE_CHECKING:
    from kg.server.managed import ManagedServer

app = typer.Typer(help="Manage the home's own Neo4j server.", no_args_is_help=True)


def _own_server(home: Path | None) -> "ManagedServer":
    from kg.graph.store import Address
    from kg.server.managed import ManagedServer

    if address := Address.from_environment():
        raise KgError(
            f"NEO4J_URI names {address.host}, a server that kg does not manage. Unset it to use the home's own."
        )
    return ManagedServer(Home.find(home))


@app.command()
def start(home: HomeOption = None, as_json: JsonOption = False) -> None:
    """Start the server, fetching Neo4j on first use."""
    _own_server(home).start()
    status(home, as_json)


@app.command()
def stop(home: HomeOption = None) -> None:
    """Stop the server."""
    note("Stopped." if _own_server(home).stop() else "The server was not running.")


@app.command()
def status(
    home: HomeOption = None,
    as_json: JsonOption = False,
    show_password: Annotated[
        bool, typer.Option("--show-password", help="Print the managed server's password too.")
    ] = False,
) -> None:
    """Say whether the server runs, where, and whether its graph is whole."""
    from kg.server.status import server_status

    found = server_status(Home.find(home), show_password)
    if as_json:
        print_json([found])
    else:
        print("\n".join(f"{name:9} {value}" for name, value in found.items() if value is not None))


@app.command("open")
def open_browser(home: HomeOption = None) -> None:
    """Open Neo4j Browser, with kg's colours and guide."""
    import webbrowser

    access = _own_server(home).start()
    print(access.browser)
    note("Log in as neo4j. `kg db status --show-password` prints the password.")
    webbrowser.open(access.browser)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The dump to write.", dir_okay=False)],
    home: HomeOption = None,
    yes: YesOption = False,
) -> None:
    """Save the whole store to a file. The server pauses meanwhile."""
    from kg.server import backups

    server = _own_server(home)
    if file.exists():
        confirm(f"{file} exists. Replace it?", yes)
    file.parent.mkdir(parents=True, exist_ok=True)
    backups.backup(server, file)
    print(file)


@app.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A dump from `kg db backup`.", exists=True, dir_okay=False)],
    home: HomeOption = None,
    yes: YesOption = False,
) -> None:
    """Replace the store with a backup, after checking the file and saving the present store."""
    from kg.graph.connection import connect
    from kg.server import backups

    server = _own_server(home)
    confirm(f"Replace the graph in {server.folder} with {file}?", yes)
    saved = backups.restore(server, file)
    if saved:
        note(f"The graph that was there is saved in {saved}.")
    with connect(Home.find(home)):
        print(f"Restored {file}.")
