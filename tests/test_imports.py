"""The circles that import-linter's contract cannot see, since it compares only siblings."""

import grimp


def test_no_files_import_in_a_circle_across_packages_or_through_an_init():
    graph = grimp.build_graph("domain", "infra", "projections", "services", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}

    circles = [
        (module, *way_back)
        for module in sorted(imports)
        for imported in imports[module]
        if imported.rpartition(".")[0] != module.rpartition(".")[0]
        if (way_back := graph.find_shortest_chain(imported, module))
    ]

    assert len(imports) > 100
    assert circles == []
