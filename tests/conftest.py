"""Fixtures that several test folders share, each kind in its own module."""

from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

pytest_plugins = [
    "tests.support.bigartm",
    "tests.support.commands",
    "tests.support.mongo",
    "tests.support.library",
    "tests.support.server",
    "tests.support.cluster",
    "tests.support.dask",
]
