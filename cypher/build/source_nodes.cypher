// The nodes that have any of the property $keys that $source gives.
MATCH (n:__LABEL__) WHERE n.kg_id IS NOT NULL AND $source IN n.sources AND any(key IN $keys WHERE n[key] IS NOT NULL)
RETURN n.name AS name, [key IN $keys | n[key]] AS values ORDER BY name
