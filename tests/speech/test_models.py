import faster_whisper
import huggingface_hub
import pytest

from revels.speech.models import repository


@pytest.mark.parametrize("size", faster_whisper.available_models())
def test_a_size_names_the_repository_that_faster_whisper_would_download(size, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "snapshot_download", lambda name, **options: name)
    assert repository(size) == faster_whisper.download_model(size)
