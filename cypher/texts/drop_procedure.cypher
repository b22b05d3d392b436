// On the system database. Takes a procedure's $name and its $database.
CALL apoc.custom.dropProcedure($name, $database)
