// A node's properties, and its links by type and direction, with the $top strongest of each. Takes its $key.
MATCH (found:__LABEL__ {kg_id: $key})
RETURN found {.*, embedding: null} AS properties, COLLECT {
  WITH found.name AS word
  CALL (word) {
    // include: lookup/lemmas
  }
  RETURN DISTINCT node.name AS lemma ORDER BY lemma
} AS lemmas, COLLECT {
  MATCH (found)-[link]-(other) WHERE link.kg_hash IS NOT NULL
  WITH type(link) AS type, startNode(link) = found AS outgoing, link, other
  ORDER BY coalesce(link.similarity, link.score, link.weight, link.strength, 0) DESC, other.name
  WITH type, outgoing, count(*) AS count, collect([link, other])[..$top] AS best
  RETURN {type: type, outgoing: outgoing, count: count, ends: [one IN best | {
    name: one[1].name, polarity: one[1].polarity, steer: one[1].steer, correction: one[1].correction,
    pos: one[0].pos, source: one[0].kg_source,
    strength: coalesce(one[0].similarity, one[0].score, one[0].weight, one[0].strength)
  }]} ORDER BY type, outgoing DESC
} AS links
