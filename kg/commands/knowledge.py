"""Commands that ask the graph: `query`, `show`, `cypher` and `lexicon`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.commands.console import HomeOption, JsonOption, note, print_json, print_table, printable
from kg.errors import KgError, UsageError
from kg.home import Home

app = typer.Typer()


@app.command()
def query(
    cypher: Annotated[str, typer.Argument(help="The query.")],
    param: Annotated[
        list[str] | None, typer.Option("--param", metavar="K=V", help="A parameter: JSON, or else text.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let the query change the graph.")] = False,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Run Cypher, read-only unless --write is given."""
    from kg.graph.connection import connect

    parameters = dict(map(_parameter, param or []))
    with connect(Home.find(home)) as store:
        from kg.graph.values import brief, plain  # after connecting, which imports the driver without pandas

        rows = store.rows(cypher, parameters, write)
        if as_json:
            print_json(map(plain, rows))
        elif shown := [{column: brief(value) for column, value in row.items()} for row in rows]:
            print_table(shown)
        else:
            note("No rows.")
        if write:
            store.write("graph/revise")


@app.command()
def show(
    name: Annotated[str, typer.Argument(help="A primitive (in capitals), a word or phrase, or an entity.")],
    top: Annotated[int, typer.Option(min=1, help="Links to list of each kind.")] = 8,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Tell what the graph knows of a name, and where its polarity came from."""
    from kg.graph.connection import connect
    from kg.knowledge.lookup import describe

    with connect(Home.find(home)) as store:
        about = describe(store, name, top)
    if as_json:
        print_json([about])
        return
    lines = [
        f"{about['name']}  ({about['level']}, polarity {about['polarity']:+.2f})",
        *filter(None, [about.get("gloss")]),
    ]
    lines += [f"  {sentence}" for sentence in about["why"]]
    lines += [f"{key}: {', '.join(about[key])}" for key in ("primitives", "moods", "sources") if about.get(key)]
    print(printable("\n".join(lines)), end="\n\n", flush=True)
    print_table([_link_row(group) for group in about["links"]])


@app.command("cypher")
def print_cypher(
    name: Annotated[str | None, typer.Argument(help="A procedure. Without one, list them.")] = None,
) -> None:
    """Print a procedure as a query to paste, for servers without APOC."""
    from kg.graph.procedures import procedures

    if name is None:
        print_table(
            [
                {"procedure": f"{one.name}({', '.join(one.parameters)})", "gives": one.help}
                for one in procedures().values()
            ]
        )
    elif found := procedures().get(name.removeprefix("custom.kg.")):
        print(f"// Set {', '.join(found.parameters)} with :param.\n{found.body.strip()}")
    else:
        raise KgError(f'There is no procedure "{name}". They are: {", ".join(procedures())}.')


@app.command()
def lexicon(
    out: Annotated[Path | None, typer.Option(file_okay=False, help="The folder to write. Default: the home's.")] = None,
    home: HomeOption = None,
) -> None:
    """Compile the lexicon from the graph again."""
    from kg.graph.connection import connect
    from kg.knowledge.compiler import compile_lexicon

    with connect(Home.find(home)) as store:
        if not store.state().get("build"):
            raise KgError("The graph is not built. Run `kg build`.")
        compile_lexicon(store, out or Home.find(home).lexicon)


def _parameter(given: str) -> tuple[str, Any]:
    name, equals, value = given.partition("=")
    if not (name and equals):
        raise UsageError(f'--param "{given}" is not NAME=VALUE.')
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value


def _link_row(group: dict[str, Any]) -> dict[str, str]:
    names, more = dict.fromkeys(end["name"] for end in group["ends"]), group["count"] - len(group["ends"])
    arrow = f"{group['type']} ->" if group["outgoing"] else f"<- {group['type']}"
    return {"link": arrow, "with": ", ".join(names) + (f" and {more:,} more" if more else "")}
