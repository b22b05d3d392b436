// The documents of the collection $key, in order, with how they were analysed.
MATCH (:Collection {kg_id: $key})<-[:IN_COLLECTION {kg_source: 'texts'}]-(d:Document)
RETURN d.kg_id AS key, d.engine AS engine, d.focus AS focus, d.wordless IS NOT NULL AS wordless,
  EXISTS { (d)-[:HAS_WORD {kg_source: 'focus'}]->() } AS word_graph
ORDER BY d.position
