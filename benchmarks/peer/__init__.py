"""Moves a second, beside boardgame.io or another build. benchmarks/README.md has the method."""
