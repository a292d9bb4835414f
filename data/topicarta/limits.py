"""Limits that the readers and the web service both enforce."""

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
LARGEST_PAGE = 100
"""Documents in one answer."""
LONGEST_QUERY = 10_000
