// The end of a query that has `start`, `link` and `end`: one row of a links table.
WITH start, link, end, ['Concept', 'Primitive', 'Entity', 'Roleset', 'Role'] AS ours
RETURN [label IN ours WHERE label IN labels(start)][0] AS start_label, start.name AS start, type(link) AS type,
       [label IN ours WHERE label IN labels(end)][0] AS end_label, end.name AS end, properties(link) AS properties
