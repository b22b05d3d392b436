// Take the mentions in the documents $keys off their aspects' counts. An aspect that is left with none is deleted,
// or only retired if the user links to it.
UNWIND $keys AS key
MATCH (:Document {kg_id: key})-[:HAS_SENTENCE {kg_source: 'texts'}]->()-[about:ABOUT {kg_source: 'texts'}]->(a)
WITH a, about, about.label AS label
DELETE about
WITH a, count(*) AS mentions, count(CASE label WHEN 'negative' THEN 1 END) AS negative,
  count(CASE label WHEN 'positive' THEN 1 END) AS positive
SET a.mentions = a.mentions - mentions, a.negative = a.negative - negative, a.positive = a.positive - positive
WITH a WHERE a.mentions = 0
SET a.retired = true
WITH a WHERE NOT EXISTS { (a)-[link]-() WHERE link.kg_source IS NULL }
DETACH DELETE a
