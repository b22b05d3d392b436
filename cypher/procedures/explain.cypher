// The paths from a word, phrase or entity up to its primitives, and on to the states and verbs that they are tied to.
// signature: (name::STRING) :: (path::PATH, reaches::STRING, polarity::FLOAT, origin::STRING)
// mode: read
WITH $name AS given
// include: lookup/resolve
CALL (node) {
  MATCH path = (node) RETURN path
  UNION
  MATCH path = (node)((:Entity)-[:IS_A]->(:Concept)){0,1}()-[:FORM_OF|COMPOSED_OF]->{0,1}()-[:EXPRESSES]->(:Primitive)
  RETURN path LIMIT 25
  UNION
  MATCH path = (node)-[:EXPRESSES]->{0,1}(:Primitive)-[:IS_A]->{0,1}(:Primitive)-[:BRINGS_ABOUT|UNDOES]->{0,1}
               (:Primitive)-[:OPPOSITE_OF]-{0,1}(:Primitive)
  RETURN path LIMIT 25
  UNION
  MATCH path = (node:Entity)-[:IS_A]->(:Concept) RETURN path LIMIT 10
}
WITH path, last(nodes(path)) AS end WHERE all(link IN relationships(path) WHERE link.kg_source IS NOT NULL)
RETURN path, end.name AS reaches, end.polarity AS polarity,
       CASE WHEN end.steer IS NOT NULL OR end.corrected[0] THEN 'correction' ELSE coalesce(end.origin, end.origins[0]) END AS origin
ORDER BY length(path), reaches
