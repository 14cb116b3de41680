"""What users stored with a release opens whole. The files in released/ are never remade."""

import json
import zipfile
from pathlib import Path

import pytest

import captionseg
from captionseg.background import Background
from captionseg.text.analysis import Analysis
from captionseg.topics.base import Resources
from captionseg.topics.registry import SEGMENTERS

RELEASED = Path(__file__).parent / "released"


def name_of(path):
    return path.relative_to(RELEASED).as_posix()


@pytest.fixture(params=sorted(path.parent for path in RELEASED.glob("*/backup.zip")), ids=name_of)
def release(request):
    """A release that changed only the topic networks' format keeps only those."""
    return request.param


def from_backup(release, new_server):
    server = new_server()
    server.command("restore", str(release / "backup.zip"))
    return server


def from_database(release, new_server):
    server = new_server(sqlite=True)
    with zipfile.ZipFile(release / "database.zip") as archive:
        archive.extractall(server.data)
    return server


def holds(answer, recorded):
    """A later version may add keys, but changes and drops nothing."""
    if isinstance(recorded, dict):
        return all(key in answer and holds(answer[key], value) for key, value in recorded.items())
    if isinstance(recorded, list):
        return len(answer) == len(recorded) and all(map(holds, answer, recorded))
    return answer == (pytest.approx(recorded) if isinstance(recorded, float) else recorded)


@pytest.mark.parametrize("opened", [from_backup, from_database])
def test_stored_work_answers_as_it_did(release, opened, new_server):
    client = opened(release, new_server).start().client("owner")
    recorded = json.loads((release / "answers.json").read_text())
    assert [path for path, was in recorded.items() if not holds(client.get(path), was)] == []
    assert client.request("GET", "corpora/1/gold.jsonl").headers["Captionseg-Format"].isdigit()
    exported = client.request("GET", "corpora/1/gold.jsonl").text.splitlines()
    was = (release / "gold.jsonl").read_text().splitlines()
    assert holds(list(map(json.loads, exported)), list(map(json.loads, was)))


@pytest.mark.parametrize("name", ["gold.jsonl", "gold.csv", "gold.xlsx"])
def test_an_export_reads_with_its_marks(release, name):
    first = captionseg.read(release / name)[0]
    assert (first.id, first.width, first.boundaries) == ("見本番組0", 16, (3, 6, 9, 12, 15, 18))
    assert first.blocks[3].text == "次は株価と市場の\n話題です。"


def test_saved_models_give_the_marks_that_they_gave(release):
    gold = captionseg.read(release / "gold.jsonl")[:1]
    recorded = json.loads((release / "outputs.json").read_text())
    found = {}
    for path in release.glob("*.model"):
        model = captionseg.Model.load(path)
        if model.kind == "lines":
            found[path.name] = captionseg.break_lines(gold, model=model, width=10)[0].breaks
        elif model.kind == "topics":
            found[path.name] = captionseg.find_topics(gold, model=model)[0].boundaries
        else:
            cut = captionseg.find_topics(gold, "c5", background=Background.load(path))
            found[path.name] = cut[0].boundaries
    assert json.loads(json.dumps(found)) == recorded


def test_a_line_from_a_later_format_is_refused(release, tmp_path):
    line = json.loads((release / "gold.jsonl").read_text().splitlines()[0])
    (tmp_path / "later.jsonl").write_text(json.dumps(line | {"format": 1000}))
    with pytest.raises(captionseg.CaptionsegError, match="line 1: a newer captionseg"):
        captionseg.read(tmp_path / "later.jsonl")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/topics-*.model")), ids=name_of)
def test_a_saved_topic_network_is_as_sure_as_it_was(path):
    text = Analysis(captionseg.read(RELEASED / "0.1.0" / "gold.jsonl")[0].blocks)
    model = captionseg.Model.load(path)
    found = SEGMENTERS.create(model.method).segment(text, Resources(model=model))
    recorded = json.loads((RELEASED / "topic-measures.json").read_text())[name_of(path)]
    assert found.measure[1:] == pytest.approx(recorded, abs=2e-4)
