"""Daphne, with the limits and the speed that a public site needs."""
