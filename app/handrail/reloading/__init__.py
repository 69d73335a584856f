"""Following a project's files while it is served."""
