// The concepts in $names, each with its primitives, its number of entities and the $limit weightiest of them.
UNWIND $names AS name
MATCH (concept:Concept {kg_id: 'c:' + name})
CALL (concept) {
  MATCH (concept)<-[link:IS_A]-(entity:Entity)
  WHERE link.kg_source IS NOT NULL
  WITH entity, max(link.weight) AS weight ORDER BY weight DESC, entity.name
  RETURN collect(entity) AS entities
}
RETURN name, concept.polarity AS polarity, size(entities) AS count,
       [entity IN entities[..$limit] | [entity.name, entity.polarity]] AS entities,
       COLLECT {
         MATCH (concept)-[link:EXPRESSES]->(primitive:Primitive)
         WHERE link.kg_source IS NOT NULL
         RETURN primitive.name ORDER BY link.pos <> head(concept.parts), primitive.name
       } AS primitives
