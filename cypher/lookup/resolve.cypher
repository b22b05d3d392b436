// Turns `given`, a name as a person types it, into `node`: no row if the graph does not know it.
// Capitals name a primitive. A word that is only an inflection gives way to its lemma, and a rare word to an entity.
CALL (given) {
  WITH trim(reduce(text = '', word IN split(replace(replace(toLower(normalize(given)), '_', ' '), '’', "'"), ' ') |
            text + CASE word WHEN '' THEN '' ELSE ' ' + word END)) AS word
  CALL (given, word) {
    MATCH (node:Primitive {kg_id: 'p:' + replace(trim(given), ' ', '_')}) RETURN node, 0 AS rank
    UNION ALL
    MATCH (node:Concept {kg_id: 'c:' + word})
    RETURN node, CASE WHEN node.frequency > 0 OR 'seeds' IN node.sources OR node.corrected IS NOT NULL THEN 1
                      WHEN node.gloss IS NOT NULL THEN 3 ELSE 5 END AS rank
    UNION ALL
    MATCH (node:Entity {kg_id: 'e:' + trim(given)}) RETURN node, CASE WHEN trim(given) = word THEN 6 ELSE 2 END AS rank
    UNION ALL
    MATCH (:Concept {kg_id: 'c:' + word})-[link:FORM_OF]->(node) WHERE link.kg_source IN ['wordnet', 'phrases']
    RETURN node, 4 AS rank
    UNION ALL
    UNWIND [['s', 'noun'], ['s', 'verb'], ['es', 'noun'], ['es', 'verb'], ['ed', 'verb'], ['ing', 'verb'],
            ['er', 'adj'], ['est', 'adj']] AS ending
    WITH word, ending WHERE word ENDS WITH ending[0] AND size(word) > size(ending[0]) + 1
    WITH left(word, size(word) - size(ending[0])) AS stem, ending
    WITH stem, ending, left(stem, size(stem) - 1) AS shorter
    UNWIND CASE WHEN ending[0] = 's' THEN [stem]
                WHEN stem ENDS WITH 'i' THEN [shorter + 'y', stem + 'e']
                WHEN shorter ENDS WITH right(stem, 1) THEN [stem, shorter]
                ELSE [stem, stem + 'e'] END AS lemma
    MATCH (node:Concept {kg_id: 'c:' + lemma}) WHERE ending[1] IN node.parts
    RETURN node, 7 AS rank
    UNION ALL
    MATCH (node:Primitive {kg_id: 'p:' + toUpper(replace(word, ' ', '_'))}) RETURN node, 8 AS rank
  }
  RETURN node ORDER BY rank, coalesce(node.frequency, 0) DESC, node.name LIMIT 1
}
