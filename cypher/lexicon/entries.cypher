// What analysis needs of each concept and part of speech, as lists in the order of the lexicon's Entry, after the rank.
// Analysis composes ordinary phrases from their words, so a phrase is listed only if it is seeded, is a polar idiom of
// WordNet's, or was corrected itself.
MATCH (c:Concept) WHERE c.kg_id IS NOT NULL AND c.parts IS NOT NULL
WITH c, c.name CONTAINS ' ' AS phrase,
     c.revision IS NOT NULL AND any(key IN keys(c) WHERE key STARTS WITH 'correction') AS own
WHERE own OR 'seeds' IN c.sources OR 'defined' IN c.origins
   OR CASE WHEN phrase THEN 'wordnet' IN c.sources AND (abs(c.polarity) >= 0.1 OR c.corrected IS NOT NULL OR c.canonical IS NOT NULL)
           ELSE true END
WITH c, [(c)-[link:EXPRESSES]->(p:Primitive) WHERE link.kg_source IS NOT NULL | [link.pos, p.name, p.effect]] AS primitives,
     CASE WHEN 'verb' IN c.parts AND 'propbank' IN c.sources THEN COLLECT {
       MATCH (c)-[:EVOKES {pos: 'verb', kg_source: 'propbank'}]->()-[:HAS_ROLE {kg_source: 'propbank'}]->(role)
       WHERE role.number < 'A'
       RETURN DISTINCT role.number AS number ORDER BY number
     } ELSE [] END AS roles, own
WHERE own OR primitives <> [] OR roles <> [] OR c.canonical IS NOT NULL OR 'seeds' IN c.sources
   OR any(polarity IN c.polarities WHERE polarity <> 0)
UNWIND range(0, size(c.parts) - 1) AS rank
WITH c, rank, roles, c.parts[rank] AS pos, head([one IN primitives WHERE one[0] = c.parts[rank]]) AS primitive
RETURN left(c.name, 2) AS batch, collect([
  rank, c.name, pos, c.polarities[rank], primitive[1], c.origins[rank], c.corrected[rank], primitive[2], c['shift_' + pos],
  CASE pos WHEN 'noun' THEN c.canonical END,
  CASE WHEN pos = 'verb' AND roles <> [] THEN trim(reduce(text = '', number IN roles | text + ' ' + number)) END
]) AS entries
