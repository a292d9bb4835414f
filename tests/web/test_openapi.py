"""The description at /api/openapi.json, held against the routes and their real answers."""

import io
import json
import re
import shutil

import pytest
import schemathesis
from jsonschema import Draft202012Validator

from tests.support.cluster import Cluster
from tests.support.library import make_library
from topicarta.bridge import Bridge
from topicarta.index import Index
from topicarta.web import create_app, inputs
from topicarta.web.operations import OPERATIONS

TEXT = "The probe entered orbit and photographed a crater on the moon."


@pytest.fixture(scope="module")
def index(library_path, tmp_path_factory):
    path = shutil.copytree(library_path, tmp_path_factory.mktemp("described") / "index")
    with Index.open(path) as index:
        index.add([[record | {"date": "2024-03-01"} for record in make_library(1, seed=1)]])
        yield index


@pytest.fixture(scope="module")
def app(index):
    with Cluster() as cluster:
        cluster.proxy()
        cluster.run(lambda stop: Bridge(index).run(cluster.backend, stop))
        cluster.wait_for_bridges(1)
        yield create_app(cluster.client)


@pytest.fixture(scope="module")
def description(app):
    return app.test_client().get("/api/openapi.json").json


@pytest.fixture(scope="module")
def operations(description):
    return {
        operation["operationId"]: (method, path, operation)
        for path, methods in description["paths"].items()
        for method, operation in methods.items()
    }


@pytest.fixture(scope="module")
def values(index):
    """A good value for each parameter, and good bodies by operation."""
    hit = index.search("moon").hits[0]
    ballot = {"assessor": "one", "key": index.questions("one")[0].key, "choice": "a"}
    layout = {"emphasis": [{"path": hit.path, "weight": 1}], "documents": [2, 1]}
    return {
        "topic_id": hit.path[-1],
        "key": hit.key,
        "q": "moon",
        "assessor": "one",
        "layout": {"json": layout},
        "analyze": {"data": {"file": (io.BytesIO(TEXT.encode()), "probe.txt")}},
        "rename": {"json": {"name": "Planets"}},
        "vote": {"json": ballot},
    }


def check(description, schema, value):
    """Stricter than the description, which leaves room for fields to be added later."""
    closed = {
        name: each | {"additionalProperties": False}
        for name, each in description["components"]["schemas"].items()
    }
    Draft202012Validator(schema | {"components": {"schemas": closed}}).validate(value)


def ask(app, described, values):
    method, path, operation = described
    names = {each["name"] for each in operation["parameters"] if each["in"] == "query"}
    query = {name: values[name] for name in names & values.keys()}
    body = values.get(operation["operationId"], {})
    return app.test_client().open(path.format(**values), method=method, query_string=query, **body)


def test_description_is_valid_openapi_with_no_dangling_reference(description):
    schemathesis.openapi.from_dict(description).validate()
    named = set(re.findall(r'"#/components/schemas/(\w+)"', json.dumps(description)))
    assert named <= description["components"]["schemas"].keys()


def test_every_route_of_the_api_is_described(app, operations):
    routes = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("api.")]
    assert {rule.endpoint for rule in routes} == {f"api.{name}" for name in operations}
    assert operations.keys() == OPERATIONS.keys()
    assert all(rule in routes for rule in app.url_map.iter_rules() if "/api/" in rule.rule)


@pytest.mark.parametrize("name", OPERATIONS)
def test_real_answer_fits_its_description(app, description, operations, values, name):
    response = ask(app, operations[name], values)
    assert response.status_code == 200, response.text
    schema = operations[name][2]["responses"]["200"]["content"][response.mimetype]["schema"]
    check(description, schema, response.json if response.is_json else response.text)


@pytest.mark.parametrize("name", ["topic_map", "topic_documents", "search", "breakdown", "export"])
def test_route_reads_exactly_the_described_parameters(app, operations, values, name, monkeypatch):
    read = set()

    class Watched(inputs.InMemoryRequest.parameter_storage_class):
        def get(self, key, *arguments):
            read.add(key)
            return super().get(key, *arguments)

        def getlist(self, key):
            read.add(key)
            return super().getlist(key)

    monkeypatch.setattr(inputs.InMemoryRequest, "parameter_storage_class", Watched)
    ask(app, operations[name], values)
    assert read == set(OPERATIONS[name].parameters)


def test_exported_lines_and_failures_fit_their_records(app, description):
    browser = app.test_client()
    line = browser.get("/api/export?q=moon").text.splitlines()[0]
    check(description, {"$ref": "#/components/schemas/PlacedDocument"}, json.loads(line))
    failure = browser.get("/api/search?limit=ten").json
    check(description, {"$ref": "#/components/schemas/Failure"}, failure)
