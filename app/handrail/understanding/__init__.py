"""From a message to commands: cheap readers first, then embeddings on what they leave."""
