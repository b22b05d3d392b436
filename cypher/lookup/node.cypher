// The node that $name stands for.
WITH $name AS given
// include: lookup/resolve
RETURN [label IN labels(node) WHERE label IN ['Primitive', 'Concept', 'Entity']][0] AS label, node.name AS name
