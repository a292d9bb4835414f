"""Every route, through a real `topicarta serve`, against the same index opened in Python."""

import io
import json
from urllib.parse import urlencode

import msgspec
import pytest

from tests.support.server import fetch
from topicarta.index.exports import write_documents
from topicarta.limits import MAX_UPLOAD_BYTES

TEXT = "The probe entered orbit and photographed a crater on the moon of the ringed planet."
JSON = {"Content-Type": "application/json"}
FORM = {"Content-Type": "multipart/form-data; boundary=cut"}


def as_json(record):
    return json.loads(msgspec.json.encode(record))


def form(name, content):
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    return head.encode() + content + b"\r\n--cut--\r\n"


def test_page_is_served(server_url):
    assert b"Topicarta" in fetch(f"{server_url}/").body


def test_map_has_every_topic_with_a_polygon_and_an_etag(server_url, library):
    answer = fetch(f"{server_url}/api/map")
    assert [topic["id"] for topic in answer.json["topics"]] == [t.id for t in library.topics()]
    assert all(len(topic["polygon"]) >= 3 for topic in answer.json["topics"])
    again = fetch(f"{server_url}/api/map", headers={"If-None-Match": answer.headers["ETag"]})
    assert (again.status, again.body) == (304, b"")


def test_layout_has_a_cell_for_each_document(server_url):
    body = json.dumps({"documents": [3, 2, 1]})
    assert len(fetch(f"{server_url}/api/layout", body, JSON).json["documents"]) == 3


def test_topics_documents_are_the_indexes(server_url, library):
    top, topic = library.regions()[-1].path
    answer = fetch(f"{server_url}/api/topics/{topic}/documents?within={top}&q=law&offset=2&limit=3")
    expected = library.topic_documents(topic, within=(top,), query="law", offset=2, limit=3)
    assert len(expected.documents) == 3
    assert answer.json == as_json(expected)


@pytest.mark.parametrize("query", ["moon", "", 'the "луна" & <b> 100%', " ".join([TEXT] * 20)])
def test_search_is_the_indexes(server_url, library, query):
    answer = fetch(f"{server_url}/api/search?{urlencode({'q': query, 'offset': 1, 'limit': 4})}")
    assert answer.json == as_json(library.search(query, offset=1, limit=4))


def test_document_is_the_indexes(server_url, library):
    key = library.search("moon").hits[0].key
    assert fetch(f"{server_url}/api/documents/{key}").json == as_json(library.document(key))


def test_pasted_text_is_analysed(server_url, library):
    answer = fetch(f"{server_url}/api/analyze", json.dumps({"text": TEXT}), JSON)
    assert answer.json == as_json(library.analyze(TEXT))


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_uploaded_file_is_analysed(server_url, library, send):
    answer = fetch(f"{server_url}/api/analyze", send(form("луна.txt", TEXT.encode())), FORM)
    assert answer.json == as_json(library.analyze_file("луна.txt", TEXT.encode()))
    assert "planets" in answer.json["suggested_tags"]


@pytest.mark.parametrize(
    ("path", "body", "headers", "status", "code"),
    [
        ("/api/topics/999/documents", None, {}, 404, "not_found"),
        (f"/api/topics/{10**30}/documents", None, {}, 404, "not_found"),
        ("/api/documents/missing", None, {}, 404, "not_found"),
        ("/api/search?q=moon&limit=101", None, {}, 400, "bad_input"),
        ("/api/search?q=moon&offset=-1", None, {}, 400, "bad_input"),
        ("/api/layout", b"{", JSON, 400, "bad_input"),
        ("/api/layout", b'{"aspect": "wide"}', JSON, 400, "bad_input"),
        ("/api/analyze", form("paper.pdf", b"%PDF-1.7 cut short"), FORM, 400, "bad_input"),
        ("/api/map", None, {"Host": "other.test"}, 403, "forbidden"),
    ],
)
def test_bad_request_is_explained(server_url, path, body, headers, status, code):
    answer = fetch(server_url + path, body, headers)
    assert (answer.status, answer.json["error"]["code"]) == (status, code)


@pytest.mark.parametrize(
    ("route", "headers"), [("analyze", FORM), ("analyze", JSON), ("layout", JSON)]
)
def test_oversized_body_is_refused_before_it_is_sent(server_url, route, headers):
    announced = {"Content-Length": str(2 * MAX_UPLOAD_BYTES)}
    answer = fetch(f"{server_url}/api/{route}", b"", headers | announced)
    assert (answer.status, answer.json["error"]["code"]) == (413, "too_large")


def test_client_that_sends_everything_first_still_sees_the_refusal(server_url):
    answer = fetch(f"{server_url}/api/analyze", form("a.txt", bytes(2 * MAX_UPLOAD_BYTES)), FORM)
    assert (answer.status, answer.json["error"]["code"]) == (413, "too_large")


def test_topics_breakdowns_and_passages_are_the_indexes(server_url, library):
    topic, key = library.topics()[0].id, library.search("moon").hits[0].key
    assert fetch(f"{server_url}/api/topics/{topic}").json == as_json(library.topic(topic))
    answer = fetch(f"{server_url}/api/breakdown?q=moon&containing=plan")
    assert answer.json == as_json(library.breakdown("moon", containing="plan"))
    answer = fetch(f"{server_url}/api/documents/{key}/passages")
    assert answer.json == {"passages": as_json(library.passages(key))}


def test_routes_answer_about_a_filtered_fresh_map(server_url, library):
    top = library.analyze(TEXT).path[0]
    scope = urlencode({"remap": f"{top}:-nebula", "filter": "tag:planets"})
    expected = library.remap("-nebula", within=[top]).filtered("tag:planets")
    assert fetch(f"{server_url}/api/map?{scope}").json["overview"]["size"] == 30
    assert fetch(f"{server_url}/api/search?q=sky&{scope}").json == as_json(expected.search("sky"))


@pytest.mark.parametrize("kind", ["csv", "jsonl", "ris"])
def test_an_export_in_parts_is_the_whole_file(server_url, library, kind):
    write_documents(library.documents("-moon"), whole := io.BytesIO(), kind)
    answer = fetch(f"{server_url}/api/export?q=-moon&format={kind}")
    assert answer.body == whole.getvalue()
    assert answer.headers["Content-Disposition"] == f"attachment; filename=documents.{kind}"


def test_a_fresh_map_keeps_to_its_filter_whatever_its_query(server_url):
    scope = urlencode({"remap": ":tag:music\ntag:jazz OR tag:soups"})
    assert fetch(f"{server_url}/api/map?{scope}").json["overview"]["size"] == 30
