// The primitives in $names, each with the names of its $limit most telling concepts: common ones that are close to it.
// Two more that have entities follow, if the rest hold any.
UNWIND $names AS name
MATCH (primitive:Primitive {kg_id: 'p:' + name})
CALL (primitive) {
  MATCH (primitive)<-[link:EXPRESSES]-(concept:Concept)
  WHERE link.kg_source IS NOT NULL
  WITH concept, max(coalesce(link.similarity, 1.0)) AS similarity
  ORDER BY similarity * log(3 + coalesce(concept.frequency, 0)) DESC, concept.name
  RETURN collect(concept) AS concepts
}
RETURN primitive {.name, .kind, .polarity, .base, .origin, .correction, .steer, .gloss, .moods} AS primitive,
       size(concepts) AS members,
       [concept IN concepts[..$limit] + [concept IN concepts[$limit..$limit + 200]
         WHERE EXISTS { (concept)<-[link:IS_A]-(:Entity) WHERE link.kg_source IS NOT NULL }][..2] | concept.name] AS concepts
