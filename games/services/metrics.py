"""The timings that /metrics reports."""

from core.histograms import Histogram

MOVE_LATENCY = Histogram(
    "move_latency",
    "From a player's frame arriving to its change being committed and announced.",
    (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5),
)
DEADLINE_LAG = Histogram(
    "deadline_lag",
    "From a room's deadline, or a bot's turn, falling due to the worker serving it.",
    (0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30),
)
