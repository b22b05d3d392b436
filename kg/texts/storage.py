"""The write of analysed documents. Each is stored whole or not at all, as a batch is one transaction."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice

from kg.errors import NotFoundError
from kg.focus.stored import write_word_graphs
from kg.graph.store import Row, Store, Transaction
from kg.knowledge.lexicon import Lexicon
from kg.texts.documents import Document
from kg.texts.identity import aspect_key, collection_key


def lock_collection(tx: Transaction, collection: str, positions: int = 0) -> int:
    """Wait for the collection's other writers. Gives the first of the positions that were reserved."""
    for row in tx.run("texts/lock_collection", key=collection_key(collection), count=positions):
        return row["first"]
    raise NotFoundError(f'The collection "{collection}" was removed meanwhile. Run the command again.')


def store_documents(
    store: Store, collection: str, documents: Sequence[Document], lexicon: Lexicon, rescoring: bool = False
) -> list[Document]:
    """Store new documents and replace changed ones, or with `rescoring` only replace the analyses of unchanged ones.

    Which is which is decided under the collection's lock, as another run may have stored them since they were read.
    Gives those that were written.
    """

    def work(tx: Transaction) -> list[Document]:
        first = lock_collection(tx, collection, 0 if rescoring else len(documents))
        stored = {row["key"]: row for row in tx.run("texts/stored", keys=[document.key for document in documents])}
        same = {d.key for d in documents if d.key in stored and stored[d.key]["content"] == d.properties["content"]}
        due = [document for document in documents if (document.key in same) == rescoring]
        new = [
            {"key": document.key, "properties": document.properties | {"position": first + place}}
            for place, document in enumerate(due)
            if document.key not in stored
        ]
        if new:
            tx.run("texts/create_documents", key=collection_key(collection), documents=new)
        replaced = [document for document in due if document.key in stored]
        retired = _clear(tx, replaced, stored, rescoring) if replaced else 0
        if due:
            _write_analyses(tx, collection, due, lexicon)
        if retired:
            tx.run("texts/revive_parts", keys=[document.key for document in replaced])
        return due

    return store.transact(work)


def _clear(tx: Transaction, documents: Sequence[Document], stored: dict[str, Row], rescoring: bool) -> int:
    """Give documents their new properties, and take their old analyses away. Gives the number of parts retired."""
    keys = [document.key for document in documents]
    changes = [
        {"key": d.key, "properties": dict.fromkeys([] if rescoring else stored[d.key]["columns"]) | d.properties}
        for d in documents
    ]
    tx.run("texts/update_documents", documents=changes)
    tx.run("texts/uncount_aspects", keys=keys)
    return tx.run("texts/clear_analyses", keys=keys)[0]["retired"]


def _write_analyses(tx: Transaction, collection: str, documents: Sequence[Document], lexicon: Lexicon) -> None:
    """In flat statements, as one that carried a document's lists along would be charged for them in every row."""
    concepts, aspects = _concepts(tx, documents, lexicon), _aspects(tx, collection, documents)
    keys, sentences = [document.key for document in documents], [document.sentences for document in documents]
    created = iter(tx.run("texts/create_sentences", keys=keys, sentences=sentences)[0]["ids"])
    mentions, opinions, negations = [], [], []
    for document in documents:
        ids = list(islice(created, len(document.sentences)))
        mentions += [(ids[sentence], concepts[name], *rest) for sentence, name, *rest in document.mentions]
        opinions += [(ids[sentence], aspects[name], *rest) for sentence, name, *rest in document.aspects]
        negations += [(ids[sentence], properties) for sentence, properties in document.negations]
    sources = [(document.key, document.source) for document in documents if document.source]
    writes = {"create_mentions": mentions, "create_opinions": opinions, "create_negations": negations}
    for name, links in (*writes.items(), ("link_sources", sources)):
        if links:
            tx.run(f"texts/{name}", links=links)
    write_word_graphs(tx, [(document.key, document.word_graph) for document in documents if document.word_graph])


def _concepts(tx: Transaction, documents: Sequence[Document], lexicon: Lexicon) -> dict[str, str]:
    """Element ids by name. They are locked in the order of their names, so that two writers do not deadlock."""
    names = sorted({mention[1] for document in documents for mention in document.mentions})
    rows = [{"name": name, "polarity": lexicon.entries(name)[0].polarity} for name in names]
    return dict(zip(names, tx.run("texts/merge_concepts", concepts=rows)[0]["ids"], strict=True))


def _aspects(tx: Transaction, collection: str, documents: Sequence[Document]) -> dict[str, str]:
    """Count the mentions of aspects, and give their element ids by name."""
    labels = Counter((aspect[1], aspect[5]) for document in documents for aspect in document.aspects)
    mentions = Counter(aspect[1] for document in documents for aspect in document.aspects)
    rows = [
        {"key": aspect_key(collection, name), "name": name, "mentions": count}
        | {label: labels[name, label] for label in ("negative", "positive")}
        for name, count in mentions.items()
    ]
    found = tx.run("texts/count_aspects", key=collection_key(collection), aspects=rows)
    return dict(zip(mentions, found[0]["ids"], strict=True))
