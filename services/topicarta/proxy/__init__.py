"""The proxy: shares requests among the bridges."""

from topicarta.proxy.balancer import Balancer, Job, Limits
from topicarta.proxy.server import run_proxy

__all__ = ["Balancer", "Job", "Limits", "run_proxy"]
