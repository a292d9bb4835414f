"""Sets evaluations out for people: as tables, and as one HTML page with plots."""
