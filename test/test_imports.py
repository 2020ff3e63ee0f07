from graphlib import TopologicalSorter

import grimp

GENERATED = ("motion_gen.msg", "motion_gen.srv", "motion_gen.action")


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions and under TYPE_CHECKING count too. `CycleError` names the cycle."""
    graph = grimp.build_graph("motion_gen", cache_dir=None)
    ours = [module for module in graph.modules if not module.startswith(GENERATED)]
    imports = {module: graph.find_modules_directly_imported_by(module) for module in ours}
    assert "motion_gen.core.shapes_fit" in imports["motion_gen.core.shapes"]  # inside a function
    TopologicalSorter(imports).prepare()
