"""The parts from which a snapshot's answers are made."""
