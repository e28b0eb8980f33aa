"""The sound card, and taking the host's own echo out of what it hears."""
