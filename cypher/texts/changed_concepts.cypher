// The concepts that a correction has changed, and the revision at which it last did.
MATCH (c:Concept) WHERE c.revision > 0 AND c.kg_id IS NOT NULL
RETURN c.name AS name, c.revision AS revision
