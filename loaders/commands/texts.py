"""`kg ingest`, `kg rescore`, `kg export` and `kg remove`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.commands.analysis_options import EngineOption, FocusOption, SchedulerOption, WorkersOption
from kg.commands.console import HomeOption, JsonOption, YesOption, confirm, note, print_json, print_rows
from kg.errors import UsageError
from kg.home import DATA, Home
from loaders.commands import options

if TYPE_CHECKING:
    from kg.texts.ingest import Summary
    from kg.texts.removal import Removed

app = typer.Typer()
SAMPLE = DATA / "sample-reviews.csv"
IdOption = Annotated[str | None, typer.Option("--id", help="Only the document with this id.")]


@app.command()
def ingest(
    file: Annotated[Path | None, typer.Argument(help="A file, a folder of them, or - for standard input.")] = None,
    collection: Annotated[str | None, typer.Option(help="Where to store it. Default: the file's name.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Read the made-up reviews that ship with kg.")] = False,
    query: Annotated[str | None, typer.Option(help="Cypher that returns your own nodes, one a row.")] = None,
    text_column: options.TextColumnOption = None,
    id_column: options.IdColumnOption = None,
    encoding: options.EncodingOption = None,
    delimiter: options.DelimiterOption = None,
    sheet: options.SheetOption = None,
    file_format: options.FormatOption = None,
    header_line: options.HeaderLineOption = None,
    dates: options.DatesOption = None,
    decimal: options.DecimalOption = None,
    rejects: Annotated[Path | None, typer.Option(help="The file for rejected rows. Default: in the home.")] = None,
    word_graph_links: Annotated[
        int | None, typer.Option(min=0, help="The most links of word graphs to store. Default: 2 million.")
    ] = None,
    engine: EngineOption = "patterns",
    focus: FocusOption = "fused",
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Analyse texts and store them. Run it again to finish an interrupted run."""
    if (file is not None) + sample + (query is not None) != 1:
        raise UsageError("Give one of a file, --query CYPHER and --sample.")
    if file and rejects and file.resolve() in (rejects.resolve(), *rejects.resolve().parents):
        raise UsageError(f"--rejects {rejects} would change what is being read. Name another place.")
    from kg.text.startup import own_process

    own_process()
    from kg.graph.connection import connect
    from kg.texts.ingest import Settings, plan_ingest, run_ingest
    from kg.texts.nodes import query_table
    from loaders.tables import open_table

    found = Home.find(home)
    settings = Settings(text_column, id_column, dates, decimal, engine, focus, workers, scheduler)
    settings = replace(
        settings, id_column="id" if sample else id_column, word_graph_links=word_graph_links, rejects=rejects
    )
    name = collection if collection is not None else "sample" if sample else _default_name(file)
    connection = connect(found, write=True, consent=lambda question: confirm(question, yes))
    if query is None:
        table = open_table(file or SAMPLE, encoding, delimiter, sheet, file_format, 2 if sample else header_line)
        plan = plan_ingest(table, name, settings)
        with connection as store:
            summary = run_ingest(store, found, plan)
    else:
        with connection as store, query_table(store, query) as table:
            summary = run_ingest(store, found, plan_ingest(table, name, settings))
    if sample:
        note("The sample's reviews and products are made up, and model-written.")
    _print_summary(summary, as_json)


@app.command()
def rescore(
    collection: Annotated[str | None, typer.Argument(help="Default: every collection.")] = None,
    document: IdOption = None,
    word_graphs: Annotated[bool, typer.Option("--word-graphs", help="Store the word graphs left out, too.")] = False,
    everything: Annotated[bool, typer.Option("--all", help="Also what is not stale, as after `kg train`.")] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Analyse again the documents that a correction or a build has made stale."""
    from kg.text.startup import own_process

    own_process()
    from kg.graph.connection import connect
    from kg.texts import rescore as rescoring
    from kg.texts.collection import all_collections, find_collection

    found = Home.find(home)
    with connect(found) as store:
        every = all_collections(store) if collection is None and document is None else []
        for chosen in every or [find_collection(store, collection)]:
            done = rescoring.rescore(
                store,
                found,
                chosen,
                document,
                word_graphs=word_graphs,
                everything=everything,
                workers=workers,
                scheduler=scheduler,
            )
            print_rows([asdict(done)], as_json)


@app.command()
def export(
    out: Annotated[Path, typer.Option(help="Ends in .csv, .tsv, .xlsx, .parquet, .jsonl or .graphml.")],
    what: Annotated[str | None, typer.Argument(help="A collection, `lexicon`, or `graph` for all of kg's.")] = None,
    document: IdOption = None,
    query: Annotated[str | None, typer.Option(help="Cypher whose nodes, links and paths go to GraphML.")] = None,
    home: HomeOption = None,
    as_json: JsonOption = False,
) -> None:
    """Write a collection's rows with their scores, the lexicon, or a part of the graph."""
    from kg.graph.connection import connect
    from kg.graph.schema import KNOWLEDGE_LABELS, labels
    from kg.texts import graphml
    from kg.texts.collection import find_collection
    from kg.texts.export import export_rows
    from kg.texts.staleness import count_stale

    as_graph = out.suffix.lower() == ".graphml"
    if (query or what == "graph") and not as_graph:
        raise UsageError(f"A graph is written as GraphML. Pass --out {out.stem}.graphml.")
    if (query and what) or (document is not None and (query or what in ("graph", "lexicon"))):
        raise UsageError("Give a collection, with or without --id, or else one of lexicon, graph and --query.")
    with connect(Home.find(home)) as store:
        if query:
            elements = graphml.query_elements(store, query)
        elif what in ("graph", "lexicon"):
            elements = graphml.labelled_elements(store, labels() if what == "graph" else KNOWLEDGE_LABELS)
        else:
            collection = find_collection(store, what)
            if stale := count_stale(store, collection.name):
                note(f"{stale:,} documents are stale: knowledge has changed since. `kg rescore` mends them.")
            elements = graphml.collection_elements(store, collection, document)
        if as_graph:
            counts = dict(zip(("nodes", "links"), graphml.write_graphml(elements, out), strict=True))
        elif what == "lexicon":
            from kg.knowledge.export import export_lexicon

            counts = {"rows": export_lexicon(store, out)}
        else:
            counts = {"rows": export_rows(store, collection, out, document)}
    print_rows([{"out": str(out), **counts}], as_json)


@app.command()
def remove(
    collection: Annotated[str | None, typer.Argument(help="The collection.")] = None,
    document: IdOption = None,
    everything: Annotated[bool, typer.Option("--all", help="All that kg made, knowledge and corrections too.")] = False,
    home: HomeOption = None,
    yes: YesOption = False,
    as_json: JsonOption = False,
) -> None:
    """Delete a document, a collection, or all that kg made, and nothing else."""
    from kg.graph.connection import connect
    from kg.texts.collection import find_collection
    from kg.texts.removal import remove_everything, remove_texts

    if everything == (collection is not None) or (everything and document is not None):
        raise UsageError("Name a collection, with or without --id, or else pass --all.")
    subject = "all that kg made, corrections included," if everything else f'the collection "{collection}"'
    subject = subject if document is None else f'the document "{document}" of {subject}'

    def approve(removed: "Removed") -> None:
        facts = f"That is {removed.documents:,} documents, and it cuts {removed.users_links:,} links of your own."
        confirm(f"Remove {subject} from {store.address.host}? {facts}", yes)
        if yes:
            note(f"Removing {subject} from {store.address.host}. {facts}")

    with connect(Home.find(home)) as store:
        if everything:
            removed = remove_everything(store, approve)
        else:
            removed = remove_texts(store, find_collection(store, collection), document, approve)
    print_rows([asdict(removed)], as_json)


def _default_name(file: Path | None) -> str:
    if file is None or str(file) == "-":
        return "texts"
    return file.resolve().name if file.is_dir() else Path(file.name.removesuffix(".gz")).stem


def _print_summary(summary: "Summary", as_json: bool) -> None:
    for remark in summary.notes:
        note(remark)
    if summary.rejects:
        note(f"{summary.rejected:,} rows were rejected. Their lines and reasons are in {summary.rejects}")
    if summary.word_graphs_left_out:
        note(
            f"{summary.word_graphs_left_out:,} word graphs were left out for the budget of links. Reports and foci do "
            "not need them. `kg rescore --word-graphs` stores them."
        )
    if as_json:
        print_json([summary])
    else:
        print_rows(
            [{name: getattr(summary, name) for name in ("collection", "read", "stored", "unchanged", "rejected")}],
            False,
        )
