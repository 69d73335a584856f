"""The agents perform what the engine asks for, and return facts. They decide nothing about the conversation."""
