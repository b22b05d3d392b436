// The concepts of which `word` is an inflection, as `node`: listed ones with `rank` 4, and guesses by the ending with 7.
MATCH (:Concept {kg_id: 'c:' + word})-[link:FORM_OF]->(node) WHERE link.kg_source IN ['wordnet', 'phrases']
RETURN node, 4 AS rank
UNION ALL
UNWIND [['s', 'noun'], ['s', 'verb'], ['es', 'noun'], ['es', 'verb'], ['ed', 'verb'], ['ing', 'verb'],
        ['er', 'adj'], ['est', 'adj']] AS ending
WITH word, ending WHERE word ENDS WITH ending[0] AND size(word) > size(ending[0]) + 1
WITH left(word, size(word) - size(ending[0])) AS stem, ending
WITH stem, ending, left(stem, size(stem) - 1) AS shorter
UNWIND CASE WHEN ending[0] = 's' THEN [stem]
            WHEN stem ENDS WITH 'i' THEN [shorter + 'y', stem + 'e']
            WHEN shorter ENDS WITH right(stem, 1) THEN [stem, shorter]
            ELSE [stem, stem + 'e'] END AS lemma
MATCH (node:Concept {kg_id: 'c:' + lemma}) WHERE ending[1] IN node.parts
RETURN node, 7 AS rank
