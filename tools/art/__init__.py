"""Assembles static/art/ and static/icons/ from the drawings in this package."""
