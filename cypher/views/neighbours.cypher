// The $limit concepts nearest to the concept or entity whose kg_id is $key: a phrase's parts, a word's substitutes, an entity's kinds.
CALL () {
  MATCH (:Concept {kg_id: $key})-[link:COMPOSED_OF|SUBSTITUTES]-(concept:Concept)
  WHERE link.kg_source IS NOT NULL AND (type(link) = 'SUBSTITUTES' OR endNode(link) = concept)
  RETURN concept, type(link) AS type, coalesce(link.score, 1.0) AS strength
  UNION
  MATCH (:Entity {kg_id: $key})-[link:IS_A]->(concept:Concept)
  WHERE link.kg_source IS NOT NULL
  RETURN concept, type(link) AS type, link.weight AS strength
}
RETURN concept.name AS name, type, max(strength) AS strength
ORDER BY type, strength DESC, name
LIMIT $limit
