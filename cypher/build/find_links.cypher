// The element ids of our links with these $hashes.
MATCH ()-[link:__TYPE__]->() WHERE link.kg_hash IN $hashes AND link.kg_source IS NOT NULL RETURN elementId(link) AS id
