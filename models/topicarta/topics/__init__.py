"""The hierarchy of topics that every kind of model yields, and what is derived from it."""

from topicarta.topics.hierarchy import ROOT, UNPLACED, Hierarchy, Level, best_paths
from topicarta.topics.naming import name_topics
from topicarta.topics.sizing import plan_levels

__all__ = ["ROOT", "UNPLACED", "Hierarchy", "Level", "best_paths", "name_topics", "plan_levels"]
