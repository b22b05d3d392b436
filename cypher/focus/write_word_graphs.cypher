// Stores documents' word-topic graphs.
// $topics: [{kg_id, number, name}], sorted by kg_id so that two writers lock them in one order.
// $graphs: [{document, lemmas, scores, biases, sources, targets, probabilities, memberships, foci, damping, steps,
// tolerance}]. Links name words and topics by their places in those lists, so no end needs an index.
UNWIND $topics AS row
MERGE (topic:Topic {kg_id: row.kg_id})
ON CREATE SET topic.number = row.number, topic.name = row.name
WITH collect(topic) AS topics
UNWIND $graphs AS graph
MATCH (document:Document {kg_id: graph.document})
SET document.damping = graph.damping, document.steps = graph.steps, document.tolerance = graph.tolerance
WITH topics, graph, document
CALL {
  WITH graph, document
  UNWIND range(0, size(graph.lemmas) - 1) AS number
  CREATE (document)-[:HAS_WORD {kg_source: 'focus'}]->(word:Word {
    kg_id: graph.document + ':w' + number, number: number,
    lemma: graph.lemmas[number], score: graph.scores[number], bias: graph.biases[number]
  })
  RETURN collect(word) AS words
}
CALL {
  WITH graph, words
  UNWIND range(0, size(graph.sources) - 1) AS link
  WITH words[graph.sources[link]] AS source, words[graph.targets[link]] AS target, graph.probabilities[link] AS share
  CREATE (source)-[:LEADS_TO {probability: share, kg_source: 'focus'}]->(target)
}
CALL {
  WITH graph, words, topics
  UNWIND graph.memberships AS link
  WITH words[link[0]] AS word, topics[link[1]] AS topic, link[2] AS share
  CREATE (word)-[:IN_TOPIC {probability: share, kg_source: 'focus'}]->(topic)
}
CALL {
  WITH words
  UNWIND words AS word
  MATCH (concept:Concept {kg_id: 'c:' + word.lemma})
  CREATE (word)-[:MEANS {kg_source: 'focus'}]->(concept)
}
CALL {
  WITH graph, document, words
  MATCH (document)-[:HAS_SENTENCE]->()-[:HAS_NEGATION]->(negation:Negation)
  WHERE negation.kg_id IS NOT NULL
  UNWIND [link IN graph.foci WHERE link[0] = negation.number | words[link[1]]] AS word
  CREATE (negation)-[:FOCUS_ON {kg_source: 'focus'}]->(word)
}
