"""Whole typed commands, with sequences, layers and holds, against their right readings."""

from rigs import studio

from motion_gen.bench.reading import COMMANDS, verdict


def test_none_is_done_otherwise_than_said_and_none_that_is_possible_is_refused():
    lines = [line.split(" | ") for line in COMMANDS.read_text().splitlines() if line[0] != "#"]
    verdicts = {text: verdict(studio(model="builtin"), text, reading) for text, reading in lines}
    assert {text: each for text, each in verdicts.items() if each[0] != "right"} == {}
