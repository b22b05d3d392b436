// The graph's format, revision and build.
MATCH (state:KgState {kg_id: 'state'}) RETURN properties(state) AS state
