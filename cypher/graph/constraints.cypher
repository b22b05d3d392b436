// Every constraint, the user's too.
SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties
