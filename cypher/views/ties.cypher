// For each primitive, the primitives that its $limit most typical concepts are linked to, once for each link.
MATCH (primitive:Primitive)
WHERE primitive.kg_id IS NOT NULL
CALL (primitive) {
  MATCH (primitive)<-[member:EXPRESSES]-(concept:Concept)
  WHERE member.kg_source IS NOT NULL
  WITH concept, member ORDER BY member.similarity DESC, concept.name LIMIT $limit
  MATCH (concept)-[link:IS_A|SIMILAR_TO|SYNONYM|DERIVED_FROM|PART_OF|COMPOSED_OF]->(:Concept)
        -[up:EXPRESSES]->(other:Primitive)
  WHERE link.kg_source IS NOT NULL AND up.kg_source IS NOT NULL AND other <> primitive
    AND (link.pos IS NULL OR link.pos = CASE type(link) WHEN 'DERIVED_FROM' THEN member.pos ELSE up.pos END)
    AND (link.pos IS NULL OR link.pos = member.pos OR type(link) = 'COMPOSED_OF')
  RETURN collect(other.name) AS others
}
RETURN primitive.name AS name, others
