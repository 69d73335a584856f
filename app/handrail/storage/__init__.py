"""The database. Each query is written once, as a synchronous SQLAlchemy Core function."""
