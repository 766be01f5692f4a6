"""The tower plugin: one rule for every tower, told apart by data."""

from kotx.towers.plugin import LevelClaimed, Towers, TowerView
from kotx.towers.tower import Level, Tower

__all__ = ["Level", "LevelClaimed", "Tower", "TowerView", "Towers"]
