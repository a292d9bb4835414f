"""The web service by itself, before a bridge that repeats what it is asked."""

import io
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.cluster import Cluster
from topicarta import errors
from topicarta.limits import MAX_UPLOAD_BYTES
from topicarta.rpc import Reply
from topicarta.web import Site, create_app


def repeat(request):
    parameters = json.loads(request.parameters)
    if kind := getattr(errors, parameters.get("key", ""), None):
        raise kind("as requested")
    size = None if request.upload is None else len(request.upload)
    return Reply(json.dumps([request.method, parameters, size]).encode())


@pytest.fixture(scope="module")
def client():
    with Cluster() as cluster:
        cluster.proxy()
        cluster.bridge(repeat)
        yield cluster.client


@pytest.fixture(scope="module")
def browser(client):
    return create_app(client).test_client()


def failure(response):
    assert set(response.json["error"]) == {"code", "message"}
    return response.status_code, response.json["error"]["code"]


def test_bridges_bytes_are_passed_on_untouched(browser):
    response = browser.get("/api/search?q=луна&within=3,27&offset=20&limit=")
    parameters = {"query": "луна", "within": [3, 27], "offset": 20}
    assert response.data == json.dumps(["search", parameters, None]).encode()
    assert response.headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("kind", "status"),
    [
        ("InputError", 400),
        ("NotFoundError", 404),
        ("TooLargeError", 413),
        ("TopicartaError", 500),
        ("StoreError", 503),
        ("DamagedError", 503),
        ("UnavailableError", 503),
        ("TimedOutError", 504),
    ],
)
def test_bridges_error_gets_a_fitting_status(browser, kind, status):
    response = browser.get(f"/api/documents/{kind}")
    assert failure(response) == (status, getattr(errors, kind).code)
    assert response.json["error"]["message"] == "as requested"


@pytest.mark.parametrize(
    ("url", "name"),
    [
        ("/api/search?limit=ten", "limit"),
        ("/api/search?offset=1.5", "offset"),
        ("/api/search?offset=" + "9" * 30, "offset"),
        ("/api/topics/1/documents?within=1,,2", "within"),
        *((f"/api/map?aspect={text}", "aspect") for text in ("wide", "0", "-1", "nan", "inf")),
    ],
)
def test_bad_parameter_is_named(browser, url, name):
    response = browser.get(url)
    assert failure(response) == (400, "bad_input")
    assert name in response.json["error"]["message"]


@pytest.mark.parametrize("url", ["/nothing", "/api/topics/x/documents", "/static/../app.py"])
def test_unknown_path_is_a_json_404(browser, url):
    assert failure(browser.get(url)) == (404, "not_found")


def test_wrong_method_is_told_the_right_one(browser):
    response = browser.get("/api/analyze")
    assert failure(response) == (405, "method_not_allowed")
    assert "POST" in response.headers["Allow"]


@pytest.mark.parametrize("body", [b"", b"text", b"[]", b'{"text": 1}', b'{"text": "\xff"}'])
def test_analysis_without_a_text_says_what_to_send(browser, body):
    response = browser.post("/api/analyze", data=body, content_type="application/json")
    assert failure(response) == (400, "bad_input")
    assert '"text"' in response.json["error"]["message"]


def test_form_without_a_file_says_what_to_send(browser):
    response = browser.post("/api/analyze", data={"paper": (io.BytesIO(b"moon"), "a.txt")})
    assert failure(response) == (400, "bad_input")


def upload(browser, size):
    head = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
    body = head + b"a" * size + b"\r\n--cut--\r\n"
    return browser.post("/api/analyze", data=body, content_type="multipart/form-data; boundary=cut")


def test_upload_at_the_limit_is_taken_without_touching_the_disk(browser, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path / "missing"))
    response = upload(browser, MAX_UPLOAD_BYTES)
    assert response.json == ["analyze_file", {"name": "a.txt"}, MAX_UPLOAD_BYTES]


def test_upload_past_the_limit_is_refused(browser):
    assert failure(upload(browser, MAX_UPLOAD_BYTES + 1)) == (413, "too_large")


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1:8000", "[::1]:8000", "LOCALHOST"])
def test_this_machines_names_are_accepted(browser, host):
    assert browser.get("/healthz", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "127.0.0.1.other.test"])
def test_foreign_host_is_refused_on_loopback_only(client, browser, host):
    assert failure(browser.get("/api/map", headers={"Host": host})) == (403, "forbidden")
    published = create_app(client, Site(host="192.0.2.1", public=True)).test_client()
    assert published.get("/api/map", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Origin": "http://localhost"}, 200),
        ({"Sec-Fetch-Site": "same-origin"}, 200),
        ({"Origin": "http://other.test"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_the_pages_own_requests_are_answered(browser, headers, status):
    assert browser.get("/api/search", headers=headers).status_code == status
    with browser.get("/", headers=headers) as page:
        assert page.status_code == 200
    assert browser.post("/api/analyze", json={"text": "a"}, headers=headers).status_code == status


@pytest.mark.parametrize("url", ["/", "/api/search", "/nothing"])
def test_every_response_has_the_safety_headers(browser, url):
    with browser.get(url) as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.headers["Referrer-Policy"] == "no-referrer"


@pytest.mark.parametrize("url", ["/", "/static/index.html"])
def test_static_files_are_revalidated(browser, url):
    with browser.get(url) as first:
        assert (first.mimetype, first.headers["Cache-Control"]) == ("text/html", "no-cache")
    with browser.get(url, headers={"If-None-Match": first.headers["ETag"]}) as second:
        assert second.status_code == 304


def test_icons_are_not_fetched_again_at_every_key_press(browser):
    with browser.get("/static/icons.svg") as response:
        assert response.cache_control.max_age > 0


def test_health_waits_for_a_bridge(cluster):
    browser = create_app(cluster.client).test_client()
    cluster.proxy()
    assert failure(browser.get("/healthz")) == (503, "unavailable")
    cluster.bridge(repeat)
    assert browser.get("/healthz").json == {"bridges": 1}


def test_web_and_proxy_load_no_model_or_database_code():
    script = "import sys, topicarta.cli, topicarta.web, topicarta.proxy; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"numpy", "pymongo", "sqlite3", "topicarta.index"}


def test_every_route_is_documented(browser):
    page = (Path(__file__).parents[2] / "docs" / "http.md").read_text(encoding="utf-8")
    routes = {
        (method, re.sub(r"<\w+:", "<", rule.rule))
        for rule in browser.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }
    assert routes == set(re.findall(r"^\| `(GET|POST|PUT|PATCH|DELETE) ([^`]+)`", page, re.M))
