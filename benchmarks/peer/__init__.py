"""Moves a second, beside boardgame.io or another build. docs/performance.md has the method."""
