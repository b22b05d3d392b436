// The 25 aspects of a collection with the most negative mentions, each with three quotations.
// signature: (collection::STRING) :: (aspect::STRING, complaints::INTEGER, praise::INTEGER, quotations::LIST OF STRING)
// mode: read
MATCH (:Collection {kg_id: 'col:' + $collection})-[:HAS_ASPECT]->(aspect:Aspect)
WHERE aspect.negative > 0
WITH aspect ORDER BY aspect.negative DESC, aspect.name LIMIT 25
CALL (aspect) {
  MATCH (aspect)<-[about:ABOUT {label: 'negative'}]-(sentence:Sentence)
  WHERE about.kg_source IS NOT NULL
  // The strongest of a few, as a large collection has thousands for each aspect.
  WITH about, sentence LIMIT 30
  WITH sentence.text AS text, min(about.polarity) AS polarity ORDER BY polarity, text LIMIT 3
  RETURN collect(text) AS quotations
}
RETURN aspect.name AS aspect, aspect.negative AS complaints, aspect.positive AS praise, quotations
ORDER BY complaints DESC, aspect
