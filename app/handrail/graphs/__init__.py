"""What authors write: the schema, loading, checks and expressions."""
