from games.registries import FOLLOWERS
from games.services.statistics import StatisticsFollower

FOLLOWERS.add(StatisticsFollower)
