"""docker-compose.yml without Docker: its commands and variables, as processes in their own folders.

Only addresses and mounted paths are changed: every host becomes loopback, with a free port.
"""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pymongo
import pytest

from tests.support.library import make_library, write_jsonl
from tests.support.load import Load
from tests.support.mongo import running_mongod
from tests.support.programs import find_program, free_port
from tests.support.server import Command, fetch, is_healthy, wait_until

ROOT = Path(__file__).parents[2]
SECRETS = {
    f"TOPICARTA_{name}": secrets.token_hex(24) for name in ("KEY", "TOKEN", "MONGO_PASSWORD")
}
BEARER = {"Authorization": f"Bearer {SECRETS['TOPICARTA_TOKEN']}"}


def compose_config(variables):
    command = [find_program("docker-compose"), "--env-file", os.devnull, "--profile", "jobs"]
    command += ["--file", ROOT / "docker-compose.yml", "config", "--format", "json"]
    return subprocess.run(command, env=variables, capture_output=True, text=True)


class Deployment(ExitStack):
    def __init__(self, services, folders):
        super().__init__()
        self.services, self.folders, self.running = services, folders, {}
        self.ports = {port: str(free_port()) for port in ("27017", "5555", "5556", "8000")}
        self.url = f"http://127.0.0.1:{self.ports['8000']}/maps"
        self.data = folders.mktemp("mongo")

    def start_mongo(self):
        self.mongo = self.enter_context(ExitStack())
        return self.mongo.enter_context(
            running_mongod(self.data, "--auth", port=self.ports["27017"])
        )

    def start(self, name):
        service = self.services[name]
        mounts = {volume["target"]: volume["source"] for volume in service.get("volumes", ())}
        arguments = [mounts.get(word, word) for word in service["command"]]
        folder = self.folders.mktemp(name)
        command = self.enter_context(Command(*arguments, env=self.variables(name), cwd=folder))
        command.folder = folder
        self.running.setdefault(name, []).append(command)
        return command

    def passes_health_check(self, name):
        kind, program, *arguments = self.services[name]["healthcheck"]["test"]
        assert kind == "CMD"
        command = [Path(sys.executable).with_name(program), *arguments]
        folder = self.running[name][-1].folder
        return not subprocess.run(command, env=self.variables(name), cwd=folder).returncode

    def variables(self, name):
        def local(value):
            value = re.sub(r"0\.0\.0\.0|(?<=[@/])(mongo|proxy)(?=:\d)", "127.0.0.1", value)
            return re.sub(
                r"(?:^|(?<=:))\d+\b", lambda port: self.ports.get(port[0], port[0]), value
            )

        return {key: local(value) for key, value in self.services[name]["environment"].items()}

    def get(self, route, **headers):
        return fetch(f"{self.url}/{route}", headers=BEARER | headers)

    def log(self, name):
        return "".join(command.output for command in self.running[name])


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    documents = tmp_path_factory.mktemp("documents")
    write_jsonl(documents / "library.jsonl", make_library(50))  # Enough for two levels.
    done = compose_config(SECRETS | {"TOPICARTA_DOCUMENTS": documents, "TOPICARTA_PREFIX": "/maps"})
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)["services"]


@pytest.fixture(scope="module")
def deployment(services, tmp_path_factory):
    with Deployment(services, tmp_path_factory) as deployment:
        # What the MongoDB image does with these two variables on its first start.
        given = services["mongo"]["environment"]
        user, password = (given[f"MONGO_INITDB_ROOT_{part}"] for part in ("USERNAME", "PASSWORD"))
        with pymongo.MongoClient(deployment.start_mongo()) as client:
            client.admin.command("createUser", user, pwd=password, roles=["root"])
            with pytest.raises(pymongo.errors.OperationFailure, match="requires authentication"):
                client.topicarta.list_collection_names()
        assert deployment.start("build").process.wait(300) == 0
        for name in ["web", "proxy", *["bridge"] * services["bridge"]["scale"]]:
            deployment.start(name)
        wait_until(lambda: is_healthy(deployment.url), 300)
        wait_until(lambda: deployment.get("healthz").json == {"bridges": 2})
        yield deployment


@pytest.mark.parametrize("name", SECRETS)
def test_no_secret_has_a_default(name):
    done = compose_config({other: value for other, value in SECRETS.items() if other != name})
    assert done.returncode
    assert name in done.stderr


def test_only_the_web_port_is_published_and_only_on_loopback(services):
    ports = [(name, port) for name, each in services.items() for port in each.get("ports", ())]
    assert [(name, port["host_ip"], port["target"]) for name, port in ports] == [
        ("web", "127.0.0.1", int(services["web"]["environment"]["TOPICARTA_PORT"]))
    ]


def test_each_service_shares_a_network_with_the_hosts_that_it_names(services):
    needs = {
        (name, host)
        for name, service in services.items()
        for host in re.findall(r"[@/](mongo|proxy):\d", json.dumps(service["environment"]))
    }
    assert needs == {("web", "proxy"), ("bridge", "proxy"), ("bridge", "mongo"), ("build", "mongo")}
    assert all(services[a]["networks"].keys() & services[b]["networks"].keys() for a, b in needs)


def test_services_that_share_no_folder_answer_together(deployment):
    assert fetch(f"{deployment.url}/api/search?q=moon").status == 401
    key = deployment.get("api/search?q=moon").json["hits"][0]["key"]
    assert deployment.get(f"api/documents/{key}").json["id"].startswith("astronomy/planets")


@pytest.mark.parametrize("name", ["web", "proxy", "bridge"])
def test_health_check_passes(deployment, name):
    assert deployment.passes_health_check(name)


def test_one_id_follows_a_request_through_the_logs_which_omit_its_query(deployment):
    request_id = deployment.get("api/search?q=confidential").headers["X-Request-Id"]
    assert f" web {request_id} GET /api/search 200 " in deployment.log("web")
    assert f" bridge {request_id} search ok " in deployment.log("bridge")
    assert "confidential" not in deployment.log("web") + deployment.log("bridge")


def test_upload_is_kept_nowhere_whatever_its_name(deployment):
    head = '--cut\r\nContent-Disposition: form-data; name="file"; filename="../kept.txt"\r\n\r\n'
    form = {"Content-Type": "multipart/form-data; boundary=cut"}
    answer = fetch(f"{deployment.url}/api/analyze", f"{head}moon xyzzy\r\n--cut--", BEARER | form)
    assert answer.status == 200
    assert not files_with(deployment, ["xyzzy"])
    assert not list(deployment.folders.getbasetemp().glob("kept.txt"))


def test_name_that_looks_like_an_operator_stays_text(deployment):
    assessor, question = "$where", deployment.get("api/questions?assessor=one").json["questions"][0]
    for key, status in (({"$ne": ""}, 400), (question["key"], 200)):
        ballot = json.dumps({"assessor": assessor, "key": key, "choice": "skip"})
        assert fetch(f"{deployment.url}/api/vote", ballot, BEARER, "PUT").status == status
    for name, choice in ((assessor, "skip"), (".*", None)):
        answer = deployment.get(f"api/questions?assessor={name}")
        assert answer.json["questions"][0]["choice"] == choice


def test_map_is_served_while_mongod_restarts_and_all_recovers(deployment):
    assert deployment.get("api/map").status == 200
    with (
        Load(lambda: deployment.get("api/map").status, 1) as maps,
        Load(lambda: deployment.get("api/search?q=moon").status, 2) as searches,
    ):
        searches.wait_for(10)
        deployment.mongo.close()
        wait_until(lambda: 503 in searches.results)
        maps.wait_for(10)
        deployment.start_mongo()
        wait_until(lambda: set(searches.results[-20:]) == {200})
    assert (set(maps.results), set(searches.results)) == ({200}, {200, 503})
    assert [bridge.process.poll() for bridge in deployment.running["bridge"]] == [None, None]


def test_health_checks_fail_without_the_proxy_and_all_recovers(deployment):
    proxy = deployment.running["proxy"][-1].process
    proxy.terminate()
    assert proxy.wait(30) == 0
    for name in ("web", "proxy", "bridge"):
        wait_until(lambda name=name: not deployment.passes_health_check(name))
    assert deployment.get("livez").status == 200
    deployment.start("proxy")
    wait_until(lambda: deployment.get("api/search?q=moon").status == 200)


def test_no_secret_is_in_a_log_or_a_file(deployment):
    assert not files_with(deployment, SECRETS.values())


def files_with(deployment, words):
    """The logs, and the files in the services' folders, that hold any of `words`."""
    commands = [command for each in deployment.running.values() for command in each]
    contents = {command.folder: command.output.encode() for command in commands}
    contents |= {p: p.read_bytes() for c in commands for p in c.folder.rglob("*") if p.is_file()}
    return [path for path, text in contents.items() if any(w.encode() in text for w in words)]
