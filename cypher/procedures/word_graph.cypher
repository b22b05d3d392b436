// A document's word-topic graph: its words' links to each other, to topics and to concepts, and its negations' foci.
// signature: (collection::STRING, id::STRING) :: (path::PATH, note::STRING)
// mode: read
OPTIONAL MATCH (document:Document {kg_id: 'd:' + size($collection) + ':' + $collection + ':' + $id})
CALL {
  WITH document
  MATCH (document)-[:HAS_WORD {kg_source: 'focus'}]->(word)
  MATCH path = (word)-[:LEADS_TO|IN_TOPIC|MEANS {kg_source: 'focus'}]->()
  RETURN path, null AS note
  UNION ALL
  WITH document
  MATCH (document)-[:HAS_WORD {kg_source: 'focus'}]->(word)
  MATCH path = ()-[:FOCUS_ON {kg_source: 'focus'}]->(word)
  RETURN path, null AS note
  UNION ALL
  WITH document
  WITH document WHERE document IS NULL OR NOT EXISTS { (document)-[:HAS_WORD {kg_source: 'focus'}]->() }
  RETURN null AS path, CASE
    WHEN document IS NULL THEN 'The collection "' + $collection + '" has no document "' + $id + '".'
    WHEN document.wordless THEN 'This document has no content word, and so no word graph.'
    ELSE 'This document has no stored word graph. Run `kg rescore --word-graphs` to store it.'
  END AS note
}
RETURN path, note
