from games.models.avoidance import Avoidance
from games.models.connections import Connection, Node
from games.models.heartbeats import Heartbeat
from games.models.matches import Match, Participant
from games.models.reports import Report
from games.models.rooms import Room
from games.models.statistics import Rivalry, Statistics, Tells
from games.models.uptime import Uptime

__all__ = [
    "Avoidance",
    "Connection",
    "Heartbeat",
    "Match",
    "Node",
    "Participant",
    "Report",
    "Rivalry",
    "Room",
    "Statistics",
    "Tells",
    "Uptime",
]
