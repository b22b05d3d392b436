// Which of the words in $names are known: in WordNet, given a polarity or corrected. The lexicon leaves out many neutral ones.
UNWIND $names AS name
MATCH (concept:Concept {kg_id: 'c:' + name})
WHERE 'wordnet' IN concept.sources OR concept.polarity <> 0 OR concept.corrected IS NOT NULL
RETURN name
