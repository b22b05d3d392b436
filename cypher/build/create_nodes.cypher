// Takes $rows, the properties of new nodes.
UNWIND $rows AS row
CREATE (n:__LABEL__) SET n = row
RETURN collect(row.name) AS names, collect(elementId(n)) AS elements
