"""The client's calls are checked against the server's description."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from revels.web.app import routed

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_renamed_route_parameter_or_field_fails_to_compile(tmp_path):
    shutil.copytree(ROOT / "client", tmp_path / "client")
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)

    described = routed().openapi()
    paths, schemas = described["paths"], described["components"]["schemas"]
    paths["/api/model"] = paths.pop("/api/writer")
    paths["/api/tables/{table_id}/talk"]["get"]["parameters"][-1]["name"] = "until"
    schemas["ReportRequest"] = json.loads(json.dumps(schemas["ReportRequest"]).replace('"remark"', '"words"'))
    (tmp_path / "openapi.json").write_text(json.dumps(described))
    flags = ["--root-types", "--root-types-no-schema-prefix", "--default-non-nullable=false"]
    generate = ["openapi-typescript", "openapi.json", "--output", "client/api.gen.ts", *flags]
    subprocess.run(generate, cwd=tmp_path, check=True, capture_output=True)

    printed = subprocess.run(["tsc"], cwd=tmp_path, capture_output=True, text=True, check=False).stdout
    assert re.search(r"""error.*'"/api/writer"' is not assignable""", printed), printed
    assert re.search(r"error.*'before' does not exist", printed), printed
    assert re.search(r"error.*'remark' does not exist", printed), printed


def test_nothing_calls_the_server_round_the_types():
    untyped = re.compile(r"""(?<![\w.])fetch\([^)]|["`]api/\w""")
    sources = [path for path in (ROOT / "client").rglob("*.ts*") if path.name not in ("api.ts", "api.gen.ts")]
    assert [path.name for path in sources if untyped.search(path.read_text())] == []
