// Turns `given` into `target`, the primitive or concept that a correction of that name applies to; null if there is none.
// Plain Cypher cannot raise an error, so a value out of range is refused through a date that cannot be read.
WITH given, value, part, CASE WHEN value < -1 OR value > 1 OR isNaN(value) THEN date('A polarity lies in [-1, 1], not ' + toString(value)) END AS refused
WHERE refused IS NULL
WITH value, part, CASE WHEN given = toUpper(given) THEN given ELSE toLower(given) END AS given
// An inflected word with a learned polarity of its own is scored by that, so it is corrected itself, not its lemma.
WITH given, value, part, head(COLLECT {
  MATCH (node:Concept {kg_id: 'c:' + given}) WHERE 'seeds' IN node.sources RETURN node
} + COLLECT {
  // include: lookup/resolve
  WITH node WHERE NOT node:Entity
  RETURN node
}) AS target
