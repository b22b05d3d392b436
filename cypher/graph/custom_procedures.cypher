// The bodies of the procedures that APOC has registered.
CALL apoc.custom.list() YIELD name, statement RETURN name, statement
