from tests.support.bigartm import artm

__all__ = ["artm"]
