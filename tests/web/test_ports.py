import pytest

from tests.support.programs import free_port
from topicarta.errors import UnavailableError
from topicarta.web import choose_port, claim_port

HOST = "127.0.0.1"


def test_a_claimed_port_is_refused_to_others_until_it_is_given_up():
    with claim_port(HOST, free_port()) as port:
        assert choose_port(HOST, port) == port
        with pytest.raises(UnavailableError, match="already in use"), claim_port(HOST, port):
            pass
    with claim_port(HOST, port) as again:
        assert again == port


def test_claims_made_at_the_same_moment_get_different_ports():
    with claim_port(HOST, None) as first, claim_port(HOST, None) as second:
        assert first != second
