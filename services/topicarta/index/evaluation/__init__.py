"""Measures the quality of indexes. The formulas are in `topicarta.quality`."""
