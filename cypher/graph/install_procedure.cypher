// On the system database. Takes $signature, $body, $database, $mode and $help.
CALL apoc.custom.installProcedure($signature, $body, $database, $mode, $help)
