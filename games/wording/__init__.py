"""Puts messages and names into the active language. Only views and consumers set one."""
