// The procedures that can be called now.
SHOW PROCEDURES YIELD name WHERE name STARTS WITH 'custom.' OR name STARTS WITH 'apoc.custom.' RETURN name
