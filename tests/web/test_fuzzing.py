"""Schemathesis makes up good and bad requests from the API's description, for a real server."""

import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.server import serving
from topicarta.web.operations import OPERATIONS

CHECKS = "not_a_server_error,content_type_conformance,response_schema_conformance"


def test_no_request_gets_a_500_or_an_undescribed_answer(library_path, library, tmp_path):
    # Made-up keys and ids mostly miss, so real ones are mixed in.
    keys = [hit.key for hit in library.search("moon").hits]
    (tmp_path / "schemathesis.toml").write_text(
        f"""
        dictionaries.keys.values = {keys}
        dictionaries.topics.values = {[topic.id for topic in library.topics()]}
        [parameters]
        "path.key" = {{ dictionary = "keys", probability = 0.7 }}
        "path.topic_id" = {{ dictionary = "topics", probability = 0.7 }}
        """
    )
    with serving(shutil.copytree(library_path, tmp_path / "index"), "--bridges", 1) as server:
        command = [Path(sys.executable).with_name("schemathesis"), "run", "--no-color"]
        command += [f"{server.url}/api/openapi.json", "--checks", CHECKS, "--seed", "0"]
        command += ["--phases", "coverage,fuzzing", "--max-examples", "15"]
        command += ["--suppress-health-check", "all", "--generation-database", "none"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        # It leaves out the route that gave it the description.
        assert f"Tested: {len(OPERATIONS) - 1}" in done.stdout
        assert "Traceback" not in server.output
