// The links of this type that $source gave.
MATCH (start)-[link:__TYPE__ {kg_source: $source}]->(end) WHERE link.kg_hash IS NOT NULL
// include: build/link_row
