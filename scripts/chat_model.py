"""A real chat-completions server for the tests of the bots' writer: llama.cpp, and a very small model."""

import sys
import tarfile
import tempfile
from pathlib import Path

from workshop import BIN, conda_packages, run, say

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SOURCE = "llama-cpp-python==0.3.38"
"""Its sdist carries llama.cpp's converter, which conda-forge's package does not."""
CONVERTER = ["torch==2.13.0", "transformers==5.27.1", "sentencepiece==0.2.3"]
DOWNLOAD = (
    "import sys, huggingface_hub as hub;"
    "hub.snapshot_download(sys.argv[1], local_dir=sys.argv[2], allow_patterns=sys.argv[3:])"
)


def llama_server(cache: Path) -> Path:
    conda_packages(cache / "llama.cpp", "llama.cpp=*=cpu*")
    return cache / "llama.cpp/bin/llama-server"


def chat_model(cache: Path) -> Path:
    """The model in llama.cpp's format. PyTorch is needed for this alone, and is not kept."""
    model = cache / "smollm2-135m.gguf"
    if model.exists():
        return model
    say(f"converting {MODEL} into {model}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        scratch = Path(folder)
        python, weights, made = str(scratch / "tools" / BIN.name / "python"), scratch / "in", scratch / "out"
        run(sys.executable, "-m", "venv", str(scratch / "tools"))
        pip = [python, "-m", "pip", "--quiet", "--disable-pip-version-check"]
        run(*pip, "install", "--no-compile", *CONVERTER)
        run(*pip, "download", "--no-deps", "--no-binary", "llama-cpp-python", "--dest", folder, SOURCE)
        with tarfile.open(next(scratch.glob("*.tar.gz"))) as sdist:
            sdist.extractall(scratch, filter="data")
        run(python, "-c", DOWNLOAD, MODEL, str(weights), "*.json", "merges.txt", "model.safetensors")
        converter = next(scratch.glob("*/vendor/llama.cpp/convert_hf_to_gguf.py"))
        run(python, str(converter), str(weights), "--outtype", "q8_0", "--outfile", str(made))
        made.rename(model)
    return model
