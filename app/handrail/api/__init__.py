"""The HTTP channel. It holds no dialogue logic."""
