import numpy as np
import pytest
from ardy_parts import CHECKPOINT, TINY_LLAMA, private_folders, without_torch  # noqa: F401
from typer.testing import CliRunner

from motion_gen.cli.main import build
from motion_gen.core.errors import InputError
from motion_gen.generate import bundle
from motion_gen.generate.text.bank import PromptBank
from motion_gen.generate.text.lists import starter

TINY = [f"--set={name}={folder}" for name, folder in TINY_LLAMA.items()]


def run(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False).stdout


def test_a_bank_is_built_resumed_and_listed(tmp_path):
    bank, count = ("--bank", tmp_path / "bank"), len(starter())
    assert f"encoded {count} of {count}" in run("prompts", "build", *bank, *TINY)
    assert f"encoded 0 of {count}" in run("prompts", "build", *bank, *TINY)
    run("prompts", "add", "hop = A person hops.", *bank, *TINY, "--set=dtype=float32")
    lines = run("prompts", "list", *bank).splitlines()
    assert len(lines) == count + 1
    assert "hop\tA person hops.\tllama + mntp + supervised, float32" in lines


def test_a_bundle_runs_anywhere_with_no_torch_cache_or_network(tmp_path, monkeypatch):
    PromptBank(tmp_path / "bank").add("A person hops.", np.ones(4096), "test", "hop")
    arguments = (
        "export",
        "--model",
        CHECKPOINT,
        "--bank",
        tmp_path / "bank",
        "-o",
        tmp_path / "made",
    )
    assert "1 prompts" in run(*arguments)
    with pytest.raises(InputError, match="already exists"):
        run(*arguments)
    moved = (tmp_path / "made").rename(tmp_path / "moved")
    assert bundle.tracker_in(str(moved)) == str(moved / "tracker.onnx")
    monkeypatch.setenv("MOTION_GEN_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    code = """
from motion_gen.generate.ardy.source import ArdySettings, ArdySource
for precision in ("float32", "int8", "fp16"):
    print(*ArdySource.load(sys.argv[1], ArdySettings(precision=precision)).actions())
"""
    done = without_torch(code, moved)
    assert done.stdout.split() == ["hop"] * 3, done.stderr
    assert not (tmp_path / "cache").exists()


def test_the_built_in_model_generates_from_its_bundle(tmp_path, monkeypatch):
    run("export", "--model", "builtin", "-o", tmp_path / "bundle")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    arguments = "generate", "wave", "--model", tmp_path / "bundle", "-o", tmp_path / "wave.csv"
    done = without_torch("from motion_gen.cli.main import main; main()", *arguments)
    assert done.returncode == 0, done.stderr
    assert np.loadtxt(tmp_path / "wave.csv", delimiter=",").shape[1] == 36
