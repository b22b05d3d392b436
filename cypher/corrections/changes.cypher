// What follows if `target` has the correction `value` (null: none) for the part of speech `part` (null: all).
// Gives a row for each node within reach: `node`, `before`, `after`, whether it `moved`, and its new `properties`.
// The same as kg/knowledge/polarity.py, computed only where the correction reaches.
WITH target, value, part, COLLECT {
  MATCH (target:Primitive)-[:OPPOSITE_OF]-{0,1}(:Primitive)<-[:BRINGS_ABOUT|UNDOES]-{0,1}(:Primitive)<-[:IS_A]-{0,1}(p:Primitive)
  WHERE p.kg_id IS NOT NULL
  WITH DISTINCT p
  WITH p, COLLECT {
    MATCH (p)-[up:IS_A]->{0,1}(:Primitive)-[result:BRINGS_ABOUT|UNDOES]->{0,1}(:Primitive)-[across:OPPOSITE_OF]-{0,1}(source:Primitive)
    WITH up + result + across AS links, 4 * size(up) + 2 * size(result) + size(across) AS remoteness,
         CASE source WHEN target THEN value ELSE source.correction END AS correction
    WHERE correction IS NOT NULL AND all(link IN links WHERE link.kg_source IS NOT NULL)
    WITH remoteness, avg(reduce(carried = correction, link IN links | carried * coalesce(link.strength, 1.0)
                                * CASE WHEN type(link) IN ['UNDOES', 'OPPOSITE_OF'] THEN -1 ELSE 1 END)) AS steer
    RETURN steer ORDER BY remoteness LIMIT 1
  }[0] AS steer
  RETURN {primitive: p, steer: steer}
} AS steered
WITH target, value, part, steered, COLLECT {
  UNWIND [one IN steered | one.primitive] + [target] AS reached
  MATCH (reached)<-[:EXPRESSES]-{0,1}(:Concept)<-[:COMPOSED_OF]-{0,1}(c:Concept) WHERE c.parts IS NOT NULL AND c.kg_id IS NOT NULL
  WITH DISTINCT c
  // Each use of the concept itself and of the words that it is composed of, with the value that a correction forces on it.
  WITH c, COLLECT {
    UNWIND [rank IN range(0, size(c.parts) - 1) | {word: c, pos: c.parts[rank], role: 'self'}]
         + [(c)-[link:COMPOSED_OF]->(word) WHERE link.kg_source IS NOT NULL | {word: word, pos: link.pos, role: link.role}] AS use
    WITH use, use.word AS word
    WITH use, word, head([rank IN range(0, size(word.parts) - 1) WHERE word.parts[rank] = use.pos | word.base[rank]]) AS base,
         head([(word)-[link:EXPRESSES {pos: use.pos}]->(p) WHERE link.kg_source IS NOT NULL | {p: p, similarity: link.similarity}]) AS member
    WHERE base IS NOT NULL
    WITH use, base, member, coalesce(
      CASE WHEN word = target AND part = use.pos THEN value ELSE word['correction_' + use.pos] END,
      CASE WHEN word = target AND part IS NULL THEN value ELSE word.correction END,
      member.similarity * head([one IN steered WHERE one.primitive = member.p | one.steer] + [member.p.steer])) AS forced
    RETURN {role: use.role, pos: use.pos, base: base, forced: forced, value: coalesce(forced, base), effect: coalesce(member.p.effect, 0)}
  } AS uses
  WITH c, [use IN uses WHERE use.role = 'self'] AS own, head([use IN uses WHERE use.role = 'operator']) AS operator,
       head([use IN uses WHERE use.role = 'argument']) AS argument
  // include: corrections/compose
  WITH c, own, CASE WHEN coalesce(operator.forced, argument.forced) IS NOT NULL THEN composed END AS composed
  WITH c, [use IN own | coalesce(use.forced, composed, use.base)] AS polarities,
       [use IN own | coalesce(use.forced, composed) IS NOT NULL] AS corrected
  RETURN {concept: c, polarities: polarities, corrected: CASE WHEN true IN corrected THEN corrected END}
} AS concepts
CALL (steered, concepts) {
  UNWIND steered AS one
  WITH one.primitive AS node, one.steer AS steer
  RETURN node, node.polarity AS before, coalesce(steer, node.base) AS after, coalesce(steer, 2) <> coalesce(node.steer, 2) AS moved,
         {polarity: coalesce(steer, node.base), steer: steer} AS properties
  UNION ALL
  UNWIND concepts AS one
  WITH one, one.concept AS node
  WITH one, node, head([rank IN range(0, size(node.parts) - 1) WHERE node.polarities[rank] <> one.polarities[rank]] + [0]) AS rank
  RETURN node, node.polarities[rank] AS before, one.polarities[rank] AS after,
         node.polarities <> one.polarities OR coalesce(node.corrected, []) <> coalesce(one.corrected, []) AS moved,
         {polarity: one.polarities[0], polarities: one.polarities, corrected: one.corrected} AS properties
  UNION ALL
  UNWIND [one IN concepts WHERE one.polarities <> one.concept.polarities] AS one
  WITH one, one.concept AS concept
  MATCH (concept)<-[:IS_A]-(node:Entity) WHERE node.kg_id IS NOT NULL AND NOT node.neutral
  WITH node, collect(one) AS changed
  MATCH (node)-[link:IS_A]->(kind) WHERE link.kg_source IS NOT NULL
  WITH node, link, kind, head([one IN changed WHERE one.concept = kind | one.polarities] + [kind.polarities]) AS polarities
  WITH node, sum(link.weight * head([rank IN range(0, size(kind.parts) - 1) WHERE kind.parts[rank] = 'noun' | polarities[rank]] + [0.0]))
             / sum(link.weight) AS after
  RETURN node, node.polarity AS before, after, abs(after - node.polarity) > 1e-12 AS moved, {polarity: after} AS properties
}
