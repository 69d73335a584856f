"""Tools that read a project without running it: its problems, its diagrams and the schema for editors."""
