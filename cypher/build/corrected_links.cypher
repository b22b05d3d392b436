// Our links of the primitives that users corrected.
MATCH (p:Primitive)-[link]-() WHERE p.kg_id IS NOT NULL AND p.correction IS NOT NULL AND link.kg_hash IS NOT NULL
WITH DISTINCT startNode(link) AS start, link, endNode(link) AS end
// include: build/link_row
