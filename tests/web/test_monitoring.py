import pytest
from prometheus_client.parser import text_string_to_metric_families

from topicarta.web import create_app


def samples(browser):
    families = text_string_to_metric_families(browser.get("/metrics").text)
    return {(s.name, *s.labels.values()): s.value for each in families for s in each.samples}


def test_metrics_count_requests_by_pattern_and_show_the_proxy(agreeable):
    browser = create_app(agreeable).test_client()
    for path in ("/api/documents/private", "/api/documents/other", "/private"):
        browser.get(path)
    found = samples(browser)
    assert found["topicarta_requests_total", "GET /api/documents/<key>", "200"] == 2
    assert found["topicarta_request_seconds_count", "unknown"] == 1
    assert (found["topicarta_proxy_up",], found["topicarta_bridges",]) == (1, 1)
    assert "private" not in str(found)


def test_web_service_is_alive_and_measured_without_a_proxy(cluster):
    browser = create_app(cluster.client).test_client()
    assert browser.get("/livez").status_code == 200
    assert samples(browser)["topicarta_proxy_up",] == 0


@pytest.mark.parametrize(("given", "is_kept"), [("edge-17", True), ("a b", False), ("", False)])
def test_bridge_gets_the_id_that_the_caller_is_told(agreeable, given, is_kept):
    answer = create_app(agreeable).test_client().get("/api/search", headers={"X-Request-Id": given})
    assert answer.json == answer.headers["X-Request-Id"]
    assert (answer.json == given) == is_kept
