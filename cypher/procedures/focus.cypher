// Each negation of a document with its candidates, the focus at rank 1, and the words that the focus is linked to.
// signature: (collection::STRING, id::STRING) :: (negation::INT, sentence::STRING, cue::STRING, rank::INT, candidate::STRING, role::STRING, score::FLOAT, words::LIST OF STRING, note::STRING)
// mode: read
OPTIONAL MATCH (document:Document {kg_id: 'd:' + size($collection) + ':' + $collection + ':' + $id})
WITH document, CASE
  WHEN document IS NULL THEN 'The collection "' + $collection + '" has no document "' + $id + '".'
  WHEN document.wordless THEN null
  WHEN NOT EXISTS { (document)-[:HAS_WORD {kg_source: 'focus'}]->() }
    THEN 'This document has no stored word graph. Run `kg rescore --word-graphs` to store it.'
END AS note
OPTIONAL MATCH (document)-[:HAS_SENTENCE]->(holder)-[:HAS_NEGATION]->(denial:Negation)
WHERE denial.kg_id IS NOT NULL
WITH note, holder, denial WHERE denial IS NOT NULL OR note IS NOT NULL
UNWIND CASE WHEN size(denial.candidates) > 0 THEN range(0, size(denial.candidates) - 1) ELSE [null] END AS place
RETURN denial.number AS negation, holder.text AS sentence, denial.cue AS cue, place + 1 AS rank,
  denial.candidates[place] AS candidate, denial.roles[place] AS role, denial.scores[place] AS score,
  CASE WHEN place = 0 THEN [(denial)-[:FOCUS_ON {kg_source: 'focus'}]->(word) | word.lemma] END AS words, note
ORDER BY negation, rank
