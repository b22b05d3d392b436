// Included: the `parts` of document `d`, which are its sentences, negations and words, and those that were retired.
WITH d, COLLECT {
  MATCH (d)-[link:HAS_SENTENCE|HAS_WORD|HAS_RETIRED]->(part) WHERE link.kg_source IS NOT NULL RETURN part
} + COLLECT {
  MATCH (d)-[:HAS_SENTENCE {kg_source: 'texts'}]->()-[:HAS_NEGATION {kg_source: 'texts'}]->(part) RETURN part
} AS parts
