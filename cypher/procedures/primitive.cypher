// A primitive's surroundings on all three levels, as in Figure 2 of the SenticNet 5 paper. A word stands for its primitives.
// signature: (name::STRING) :: (path::PATH)
// mode: read
WITH $name AS given
// include: lookup/resolve
MATCH (node)-[:EXPRESSES]->{0,1}(centre:Primitive) WHERE centre.kg_id IS NOT NULL
CALL (centre) {
  MATCH path = (centre) RETURN path
  UNION
  MATCH path = (centre)-[link:OPPOSITE_OF|BRINGS_ABOUT|UNDOES|IS_A]-(other:Primitive) WHERE link.kg_source IS NOT NULL
  RETURN path ORDER BY type(link) DESC, other.origin, other.members DESC LIMIT 10
}
WITH centre, path, last(nodes(path)) AS primitive
WITH path, COLLECT {
  MATCH membership = (primitive)<-[link:EXPRESSES]-(concept) WHERE link.kg_source IS NOT NULL
  RETURN membership ORDER BY coalesce(concept.frequency, 0) DESC, link.similarity DESC LIMIT 12
}[..CASE primitive WHEN centre THEN 12 ELSE 3 END] AS memberships
CALL (path, memberships) {
  RETURN path AS found
  UNION
  UNWIND memberships AS found RETURN found
  UNION
  UNWIND [membership IN memberships | last(nodes(membership))] AS concept
  CALL (concept) {
    MATCH found = (concept)<-[link:IS_A]-(:Entity) WHERE link.kg_source IS NOT NULL RETURN found LIMIT 2
  }
  RETURN found
}
RETURN found AS path
