import os
import subprocess
import sys

SHOW = """
import os, sys, revels.speech
print(os.environ["ORT_DISABLE_TELEMETRY"], os.environ["HF_HUB_DISABLE_TELEMETRY"])
print({"onnxruntime", "huggingface_hub"} & sys.modules.keys())
"""


def test_telemetry_is_turned_off_before_the_libraries_load():
    env = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    shown = subprocess.check_output([sys.executable, "-c", SHOW], env=env, text=True)
    assert shown.splitlines() == ["1 1", "set()"]
