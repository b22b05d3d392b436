// Each word's biased PageRank (Zou et al. 2015, eq. 9), computed from a document's stored links, the highest first.
// signature: (collection::STRING, id::STRING) :: (lemma::STRING, score::FLOAT, note::STRING)
// mode: read
OPTIONAL MATCH (document:Document {kg_id: 'd:' + size($collection) + ':' + $collection + ':' + $id})
OPTIONAL MATCH (document)-[:HAS_WORD {kg_source: 'focus'}]->(word)
WITH document, word ORDER BY word.number
WITH document, collect(word) AS words, collect(word.bias) AS biases,
  collect(CASE WHEN NOT EXISTS { (word)-[:LEADS_TO {kg_source: 'focus'}]->() } THEN word.number END) AS dangling
WITH document, words, biases, dangling, range(0, size(words) - 1) AS numbers,
  document.damping AS damping, document.tolerance AS tolerance,
  [word IN words | [(source)-[link:LEADS_TO {kg_source: 'focus'}]->(word) | [source.number, link.probability]]] AS incoming
// A list of one item stands in for a local variable. Dangling words spread their rank as the bias does.
WITH document, words, numbers, reduce(
  state = {scores: [number IN numbers | 1.0 / size(words)], settled: false},
  step IN range(1, coalesce(document.steps, 0)) |
  CASE WHEN state.settled THEN state ELSE
    [restart IN [1 - damping + damping * reduce(rank = 0.0, number IN dangling | rank + state.scores[number])] |
      [scores IN [[number IN numbers | restart * biases[number]
        + damping * reduce(rank = 0.0, link IN incoming[number] | rank + state.scores[link[0]] * link[1])]] |
        {scores: scores, settled: all(number IN numbers WHERE abs(scores[number] - state.scores[number]) < tolerance)}
      ][0]
    ][0]
  END
).scores AS scores
UNWIND CASE WHEN size(words) = 0 THEN [null] ELSE numbers END AS number
RETURN words[number].lemma AS lemma, scores[number] AS score, CASE
  WHEN document IS NULL THEN 'The collection "' + $collection + '" has no document "' + $id + '".'
  WHEN document.wordless THEN 'This document has no content word, and so no word graph.'
  WHEN number IS NULL THEN 'This document has no stored word graph. Run `kg rescore --word-graphs` to store it.'
END AS note
ORDER BY score DESC, lemma
