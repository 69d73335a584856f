"""Handrail serves conversations that get a task done."""
