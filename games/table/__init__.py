"""The rules of a table: seats, host, votes and clocks, around the engine's matches.

As pure as the engine. The time and all chance come in as a `Moment`.
"""
