"""Typed operations on rooms and records. Views, consumers and tasks are thin callers of these."""
