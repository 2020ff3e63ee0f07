import re
from pathlib import Path

from motion_gen.node.system import EXECUTABLES


def test_colcon_installs_every_node_that_a_launch_file_starts():
    recipe = (Path(__file__).parents[1] / "CMakeLists.txt").read_text()
    found = re.findall(r"install_main\((\S+) lib/\S+ (\w+)\)", recipe)
    installed = {executable: f"motion_gen.{module}" for module, executable in found}
    for executable, (_, module) in EXECUTABLES.items():
        assert installed[executable].removesuffix(".node") == module
