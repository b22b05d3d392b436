// Turns `given`, a name as a person types it, into `node`: no row if the graph does not know it.
// Capitals name a primitive. A word that is only an inflection gives way to its lemma, and a rare word to an entity.
CALL (given) {
  WITH trim(reduce(text = '', word IN split(replace(replace(toLower(normalize(given)), '_', ' '), '’', "'"), ' ') |
            text + CASE word WHEN '' THEN '' ELSE ' ' + word END)) AS word
  CALL (given, word) {
    MATCH (node:Primitive {kg_id: 'p:' + replace(trim(given), ' ', '_')}) RETURN node, 0 AS rank
    UNION ALL
    MATCH (node:Concept {kg_id: 'c:' + word})
    RETURN node, CASE WHEN node.frequency > 0 OR node.correction IS NOT NULL THEN 1
                      WHEN 'seeds' IN node.sources AND (node.gloss IS NOT NULL OR NOT EXISTS { (node)-[:FORM_OF]->() }) THEN 1
                      WHEN node.gloss IS NOT NULL OR word ENDS WITH 'ed' AND 'adj' IN node.parts THEN 3 ELSE 5 END AS rank
    UNION ALL
    MATCH (node:Entity {kg_id: 'e:' + trim(given)}) RETURN node, CASE WHEN trim(given) = word THEN 6 ELSE 2 END AS rank
    UNION ALL
    // include: lookup/lemmas
    UNION ALL
    MATCH (node:Primitive {kg_id: 'p:' + toUpper(replace(word, ' ', '_'))}) RETURN node, 8 AS rank
  }
  RETURN node ORDER BY rank, coalesce(node.frequency, 0) DESC, node.name LIMIT 1
}
