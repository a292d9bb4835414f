import inspect

import pytest
from hypothesis import given
from hypothesis import strategies as st

from topicarta import errors
from topicarta.errors import InputError
from topicarta.rpc import Reply, Request

ERRORS = [kind for _, kind in inspect.getmembers(errors, inspect.isclass) if hasattr(kind, "code")]


@given(st.builds(Request, st.text(), st.binary(), st.none() | st.binary(), st.floats(0, 60)))
def test_request_survives_its_frames(request_):
    assert Request.from_frames(request_.to_frames()) == request_


@given(st.builds(Reply, st.binary(), st.text()))
def test_reply_survives_its_frames(reply):
    assert Reply.from_frames(reply.to_frames()) == reply


@pytest.mark.parametrize("kind", ERRORS)
def test_error_is_raised_again_as_its_own_kind(kind):
    with pytest.raises(kind, match=r"^нет такой темы$") as raised:
        Reply.from_frames(Reply.failure(kind("нет такой темы")))
    assert raised.value.code == kind.code


@given(st.lists(st.binary(), max_size=5))
def test_frames_of_noise_are_bad_input(frames):
    with pytest.raises(InputError):
        Request.from_frames(frames)


def test_parameter_of_the_wrong_type_is_bad_input():
    with pytest.raises(InputError, match="Expected `int`"):
        Request("search", b'{"limit": "ten"}').read(dict[str, int])
