// Store the analyses of $documents, which exist in the collection $key and have none.
// $concepts and $aspects are each looked up once, and links name their ends by position: see kg/texts/documents.py.
MATCH (collection:Collection {kg_id: $key})
CALL () {
  UNWIND $concepts AS row
  MERGE (c:Concept {kg_id: 'c:' + row.name})
  ON CREATE SET c += row
  RETURN collect(c) AS concepts
}
CALL (collection) {
  UNWIND $aspects AS row
  MERGE (a:Aspect {kg_id: row.key})
  ON CREATE SET a.name = row.name, a.collection = collection.name, a.mentions = 0, a.negative = 0, a.positive = 0
  FOREACH (_ IN CASE WHEN a.mentions = 0 AND a.retired IS NULL THEN [1] ELSE [] END |
    CREATE (collection)-[:HAS_ASPECT {kg_source: 'texts'}]->(a))
  SET a.mentions = a.mentions + row.mentions, a.negative = a.negative + row.negative,
    a.positive = a.positive + row.positive, a.retired = null
  RETURN collect(a) AS aspects
}
UNWIND $documents AS row
MATCH (d:Document {kg_id: row.key})
CALL (d, row) {
  UNWIND range(0, size(row.sentences) - 1) AS number
  WITH number, row.sentences[number] AS cells
  CREATE (d)-[:HAS_SENTENCE {kg_source: 'texts'}]->(s:Sentence {
    kg_id: row.key + ':s' + number, number: number,
    start: cells[0], end: cells[1], text: cells[2], polarity: cells[3], label: cells[4]
  })
  RETURN collect(s) AS sentences
}
CALL (row, sentences, concepts) {
  UNWIND row.mentions AS cells
  WITH cells, sentences[cells[0]] AS s, concepts[cells[1]] AS c
  CREATE (s)-[:MENTIONS {kg_source: 'texts', start: cells[2], end: cells[3], contribution: cells[4]}]->(c)
}
CALL (row, sentences, aspects) {
  UNWIND row.aspects AS cells
  WITH cells, sentences[cells[0]] AS s, aspects[cells[1]] AS a
  CREATE (s)-[:ABOUT {kg_source: 'texts', start: cells[2], end: cells[3], polarity: cells[4], label: cells[5]}]->(a)
}
CALL (row, sentences) {
  UNWIND row.negations AS cells
  WITH cells, sentences[cells[0]] AS s
  CREATE (s)-[:HAS_NEGATION {kg_source: 'texts'}]->(n:Negation)
  SET n = cells[1]
}
