"""Plumbing that any app may use, and that knows nothing of the game."""
