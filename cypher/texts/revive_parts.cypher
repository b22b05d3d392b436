// In the documents $keys, put each retired part in the place of its new twin, so that the user's links survive a rescore.
UNWIND $keys AS key
MATCH (d:Document {kg_id: key}) WHERE EXISTS { (d)-[:HAS_RETIRED]->() }
// include: texts/parts
MATCH (d)-[retirement:HAS_RETIRED {kg_source: 'texts'}]->(old)
WITH retirement, old, head([part IN parts WHERE part.retired IS NULL AND part.kg_id = old.kg_id
  AND coalesce(part.text, part.cue, part.lemma) = coalesce(old.text, old.cue, old.lemma)]) AS twin
WHERE twin IS NOT NULL
WITH twin, head(collect([retirement, old])) AS pair
CALL (twin, pair) {
  WITH pair[0] AS retirement, pair[1] AS old
  SET old += {focus: null, focus_start: null, focus_end: null, role: null, event: null, retired: null}
  SET old += properties(twin)
  DELETE retirement
  WITH old
  CALL (twin, old) {
    MATCH (twin)-[link]-()
    WITH DISTINCT link
    WITH link, CASE startNode(link) WHEN twin THEN old ELSE startNode(link) END AS start,
      CASE endNode(link) WHEN twin THEN old ELSE endNode(link) END AS end
    CREATE (start)-[copy:$(type(link))]->(end)
    SET copy = properties(link)
  }
  DETACH DELETE twin
}
