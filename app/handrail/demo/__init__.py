"""The demo: a small home-services business."""

from pathlib import Path

GRAPHS = Path(__file__).with_name("intent_graphs")
