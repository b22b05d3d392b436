// Raises the revision, so that every lexicon compiled before is stale.
MATCH (state:KgState {kg_id: 'state'}) SET state.revision = state.revision + 1, state.stamp = randomUUID()
