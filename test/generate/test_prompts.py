import hashlib
from concurrent.futures import Future

import numpy as np
import pytest
from ardy_parts import CHECKPOINT, DATA, TINY_LLAMA, private_folders  # noqa: F401

from motion_gen.core.errors import InputError, Refused
from motion_gen.core.intent import Course, Intent, Sampling, Velocity, Waypoint
from motion_gen.core.motion import Motion
from motion_gen.core.planar import Pose2
from motion_gen.generate.ardy.settings import ArdySettings
from motion_gen.generate.ardy.source import ArdySource
from motion_gen.generate.text.bank import PromptBank
from motion_gen.generate.text.lists import Listed, read_list, starter
from motion_gen.generate.text.prompts import Encoded, PromptLookup
from motion_gen.generate.text.settings import EncoderSettings
from motion_gen.stream.resolution import resolve
from motion_gen.stream.settings import PlannerSettings


def vector(value, width=4):
    return np.full(width, value, np.float32)


class Remote:
    """An encoder that answers when the test says so."""

    def __init__(self):
        self.asked = {}

    def request(self, text):
        self.asked[text] = Future()
        return self.asked[text]


@pytest.fixture
def bank(tmp_path):
    bank = PromptBank(tmp_path / "bank")
    bank.add("A person waves.", vector(1), "test", "wave")
    bank.add("A person turns left.", vector(2), "test", "turn left")
    return bank


@pytest.mark.parametrize("text", ["A person waves.", "a person  WAVES", "wave", " Wave! "])
def test_a_prompt_is_found_however_it_is_typed(bank, text):
    assert PromptLookup([PromptBank(bank.folder)], 4).vector(text)[0] == 1


@pytest.mark.parametrize("text", ["turn right", "A person turns lefts.", "../bank", "\ud800"])
def test_a_look_alike_is_only_ever_suggested(bank, text):
    with pytest.raises(Refused, match=r"not in the prompt bank and no encoder.*'turn left'"):
        PromptLookup([bank], 4).vector(text)


def test_the_reference_cache_is_read_as_it_is(tmp_path):
    for value, text in enumerate(["A person walks.", "A robot does the Twist", "A person skips."]):
        np.save(tmp_path / f"{hashlib.sha256(text.encode()).hexdigest()}.npy", vector(value)[None])
    prompts = PromptLookup([PromptBank(tmp_path)], 4)
    assert prompts.names() == ["walk"]
    found = [prompts.vector(t)[0] for t in ("walk", "A robot does the Twist", "a person skips")]
    assert found == [0, 1, 2]


def test_an_alias_moves_and_other_processes_see_it(bank):
    reader = PromptLookup([PromptBank(bank.folder)], 4)
    bank.add("A person waves wildly.", vector(3), "test", "Wave")
    assert reader.vector("wave")[0] == 3
    assert reader.vector("A person waves.")[0] == 1


def test_an_encoder_is_never_waited_for_and_its_answer_is_kept(bank):
    remote = Remote()
    prompts = PromptLookup([bank], 4, remote)
    assert not prompts.is_waiting_for("wave")
    assert prompts.is_waiting_for("bow")
    with pytest.raises(Refused, match="being encoded"):
        prompts.vector("bow")
    (sentence,) = remote.asked
    assert sentence == "A person bows politely."
    remote.asked[sentence].set_result(Encoded(vector(5), "far away"))
    assert not prompts.is_waiting_for("bow")
    assert PromptLookup([PromptBank(bank.folder)], 4).vector("bow")[0] == 5
    assert bank.find("bow").encoder == "far away"


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (lambda future: None, "no answer in 0 s"),
        (lambda future: future.set_exception(Refused("out of memory")), "out of memory"),
        (lambda future: future.set_result(Encoded(vector(np.nan), "")), "4 finite values"),
        (lambda future: future.set_result(Encoded(vector(1, 9), "")), "4 finite values"),
    ],
)
def test_a_bad_answer_is_refused_and_not_kept(bank, answer, message):
    remote = Remote()
    prompts = PromptLookup([bank], 4, remote, timeout_s=0)
    prompts.is_waiting_for("skip")
    answer(remote.asked["skip"])
    with pytest.raises(Refused, match=message):
        prompts.vector("skip")
    assert bank.find("skip") is None


def test_a_flood_of_unknown_prompts_is_bounded(bank):
    remote = Remote()
    prompts = PromptLookup([bank], 4, remote)
    assert all(prompts.is_waiting_for(f"skip {n}") for n in range(50))
    assert sum(not future.cancelled() for future in remote.asked.values()) == 8


def test_a_damaged_bank_is_explained(bank):
    for path in bank.folder.glob("*.npy"):
        np.save(path, np.full(4, None))  # a pickle
    with pytest.raises(InputError, match="damaged"):
        PromptLookup([bank], 4).vector("wave")
    path.with_suffix(".json").write_text('{"text": "something else"}')
    with pytest.raises(InputError, match="not the one that was encoded"):
        PromptLookup([PromptBank(bank.folder)], 4)


def test_lists_as_people_save_them(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes(
        "\ufeff# mine\r\n\r\nhop\t=  A person hops.\r\nA person\xa0sits. \r\n".encode()
    )
    assert read_list(path) == [Listed("A person hops.", "hop"), Listed("A person sits.")]
    for content, message in [
        (b"a = x\nA = y", "two prompts"),
        (b"hop =", "not a prompt"),
        ("hop".encode("utf-16"), "UTF-8"),
        (b"", "0 prompts"),
    ]:
        path.write_bytes(content)
        with pytest.raises(InputError, match=message):
            read_list(path)


def test_every_starter_prompt_reaches_the_model_unchanged():
    for text in (text for entry in starter() for text in entry[:2]):
        assert resolve(Intent(text), Pose2(), PlannerSettings()).text == text


@pytest.mark.parametrize(("dtype", "most"), [("float32", 1e-5), ("bfloat16", 0.06)])
def test_llm2vec_matches_the_reference_on_a_tiny_random_llama(dtype, most):
    expected = np.load(DATA / "tiny_llama/expected.npz")
    encoder = EncoderSettings(**TINY_LLAMA, dtype=dtype, device="cpu").load()
    found = [encoder.encode(str(text)) for text in expected["texts"]]
    np.testing.assert_allclose(found, expected[dtype], atol=most)
    with pytest.raises(InputError, match="limit 400"):
        encoder.encode("é" * 300)


def test_a_source_repeats_with_its_seed_and_heeds_every_control(tmp_path, robot):
    PromptBank(tmp_path).add("walk", vector(1, 4096), "test")
    history = Motion.still(robot.stand(), 32)

    def first(intent=Intent("walk"), seed=0, **settings):  # noqa: B008
        source = ArdySource.load(CHECKPOINT, ArdySettings(bank=str(tmp_path), **settings))
        poses = source.begin(intent, seed).extend(history, 0, intent.route)
        assert len(poses) == source.step_frames
        return poses.positions.tobytes()

    assert first() == first()
    others = [
        first(),
        first(seed=1),
        first(Intent(route=Velocity(0.5))),
        first(Intent("walk", Velocity(0.5))),
        first(Intent("walk", Course(Pose2(2, 1, 1)))),
        first(Intent("walk", constraints=(Waypoint(2.0, np.ones(2)),))),
        first(Intent("walk", Velocity(0.5)), constraint_guidance=1),
        first(text_guidance=1),
        first(steps=0),
        first(history_frames=16),
    ]
    assert len(set(others)) == len(others)
    own = Sampling(history_frames=16, steps=5, text_guidance=0.0)
    assert first(Intent("walk", sampling=own)) == first(history_frames=16, steps=5, text_guidance=0)
    for bad in (Sampling(steps=1), Sampling(steps=11), Sampling(history_frames=6)):
        with pytest.raises(InputError, match=r"steps|history"):
            first(Intent("walk", sampling=bad))
