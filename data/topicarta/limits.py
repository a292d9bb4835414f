"""Limits that the readers and the web service both enforce."""

MAX_UPLOAD_BYTES = 50 * 1024 * 1024
