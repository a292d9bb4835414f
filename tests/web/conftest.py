import pytest

from tests.support.cluster import Cluster
from topicarta.rpc import Reply


@pytest.fixture(scope="module")
def agreeable():
    """A client whose bridge answers anything with the id of the request."""
    with Cluster() as cluster:
        cluster.proxy()
        cluster.bridge(lambda request: Reply(f'"{request.id}"'.encode()))
        yield cluster.client
