"""Conversation tests: reading them, running them through the real turn, and recording new ones."""
