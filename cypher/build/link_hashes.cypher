// The content hash of each link of this type that a build wrote, in a few long rows.
MATCH ()-[link:__TYPE__]->() WHERE link.kg_hash IS NOT NULL AND link.kg_source IS NOT NULL
RETURN link.kg_hash % 8 AS batch, collect(link.kg_hash) AS hashes
