// Primitives, concepts and entities whose names hold these words, best first.
// signature: (text::STRING) :: (name::STRING, level::STRING, polarity::FLOAT, score::FLOAT)
// mode: read
WITH $text AS text
// include: lookup/search_words
CALL db.index.fulltext.queryNodes('kg_names', reduce(query = '', word IN words | query + ' ' + word), {limit: 200})
YIELD node, score WHERE node.kg_id IS NOT NULL
RETURN node.name AS name, [label IN labels(node) WHERE label IN ['Primitive', 'Concept', 'Entity']][0] AS level,
       node.polarity AS polarity, score
ORDER BY score DESC, name LIMIT 25
