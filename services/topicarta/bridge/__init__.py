"""A bridge: answers the proxy's requests from an open index."""

from topicarta.bridge.service import Bridge

__all__ = ["Bridge"]
