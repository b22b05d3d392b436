// The primitives that users corrected.
MATCH (p:Primitive) WHERE p.kg_id IS NOT NULL AND p.correction IS NOT NULL RETURN properties(p) AS primitive
