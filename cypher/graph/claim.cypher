// Records that kg writes here. Takes $format.
MERGE (state:KgState {kg_id: 'state'})
ON CREATE SET state.format = $format, state.revision = 0, state.stamp = randomUUID()
