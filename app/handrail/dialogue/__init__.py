"""The pure engine: it decides what happens in a conversation, and does no I/O."""
