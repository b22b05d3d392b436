// The learned numbers of the sentic patterns.
MATCH (rule:Rule) WHERE rule.kg_id IS NOT NULL AND rule.retired IS NULL RETURN rule.name AS name, rule.factor AS factor
