from games.models.matches import Match, Participant
from games.models.presence import Connection, Heartbeat, Node
from games.models.rooms import Room

__all__ = ["Connection", "Heartbeat", "Match", "Node", "Participant", "Room"]
