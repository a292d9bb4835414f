"""Who may read and change a map. The application gets its site directly, and opens no port."""

import pytest

from topicarta.errors import InputError
from topicarta.web import Site, create_app
from topicarta.web.access import OPEN

TOKEN = "t" * 32
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture
def visit(agreeable):
    return lambda **site: create_app(agreeable, Site(**site)).test_client()


def statuses(browser, headers=None):
    """Of a search, an analysis, a renaming and a vote."""
    return [
        browser.get("/api/search", headers=headers).status_code,
        browser.post("/api/analyze", json={"text": "a"}, headers=headers).status_code,
        browser.put("/api/topics/1/name", json={"name": "a"}, headers=headers).status_code,
        browser.put("/api/vote", json={}, headers=headers).status_code,
    ]


@pytest.mark.parametrize(
    ("site", "without", "with_token"),
    [
        ({}, [200] * 4, [200] * 4),
        ({"token": TOKEN}, [401] * 4, [200] * 4),
        ({"public": True}, [200, 200, 403, 403], [200, 200, 403, 403]),
        ({"public": True, "token": TOKEN}, [200, 200, 401, 401], [200] * 4),
    ],
)
def test_reading_and_changing_follow_the_site(visit, site, without, with_token):
    assert (statuses(visit(**site)), statuses(visit(**site), BEARER)) == (without, with_token)


def test_every_route_needs_the_token_but_those_that_tell_nothing(visit):
    browser = visit(token=TOKEN)
    urls = browser.application.url_map
    for rule in urls.iter_rules():
        path = urls.bind("").build(rule.endpoint, dict.fromkeys(rule.arguments, 1))
        for method in rule.methods:
            with browser.open(path, method=method) as response:
                is_open = rule.endpoint in OPEN or (path, method) == ("/sign-in", "OPTIONS")
                assert (response.status_code != 401) == is_open, (method, path)


@pytest.mark.parametrize("given", ["Bearer", f"Bearer {TOKEN}x", "Bearer é", f"Basic {TOKEN}"])
def test_wrong_token_is_refused(visit, given):
    response = visit(token=TOKEN).put("/sign-in", headers={"Authorization": given})
    assert (response.status_code, response.json["error"]["code"]) == (401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"
    assert "Set-Cookie" not in response.headers


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_signing_in_sets_a_cookie_that_scripts_and_other_sites_cannot_use(visit, scheme):
    browser = visit(token=TOKEN)
    answer = browser.put("/sign-in", headers=BEARER | {"Origin": f"{scheme}://localhost"})
    cookie = answer.headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert ("; Secure" in cookie, TOKEN in cookie) == (scheme == "https", False)
    assert statuses(browser) == [200] * 4
    assert statuses(browser, {"Sec-Fetch-Site": "same-site"}) == [403] * 4


def test_cookie_ends_with_its_token(visit):
    old, new = visit(token=TOKEN), visit(token="n" * 32)
    old.put("/sign-in", headers=BEARER)
    old_name, new_name = (each.application.config["SESSION_COOKIE_NAME"] for each in (old, new))
    new.set_cookie(new_name, old.get_cookie(old_name).value)
    assert statuses(new) == [401] * 4


@pytest.mark.parametrize(
    ("site", "cause"),
    [
        ({"host": "0.0.0.0"}, "TOPICARTA_TOKEN"),
        ({"host": "::"}, "--public"),
        ({"host": "other.test", "token": TOKEN}, "IP address"),
        ({"token": "short"}, "at least 32"),
        ({"prefix": "maps"}, "prefix"),
        ({"prefix": "//other.test"}, "prefix"),
        ({"prefix": "/a/../b"}, "prefix"),
    ],
)
def test_unsafe_or_unusable_site_is_refused(site, cause):
    with pytest.raises(InputError, match=cause):
        Site(**site)


def test_everything_moves_under_a_prefix(visit):
    browser = visit(prefix="/maps/papers")
    assert browser.get("/maps/papers/api/search").status_code == 200
    for path in ("/", "/maps/papers"):
        assert browser.get(path).location == "/maps/papers/"
    for path in ("/api/search", "/maps/papers2/api/search"):
        assert browser.get(path).json["error"]["code"] == "not_found"
