// Names that are spelled nearly like $name.
WITH $name AS text
// include: lookup/search_words
CALL db.index.fulltext.queryNodes('kg_names', reduce(query = '', word IN words[..6] | query + ' +' + word + '~'), {limit: 2000})
YIELD node WHERE node.kg_id IS NOT NULL
RETURN [label IN labels(node) WHERE label IN ['Primitive', 'Concept', 'Entity']][0] AS label, node.name AS name
