from paperatlas.graph.reading.bodies import body_of
from tests.support import run


def get(atlas, *arguments, **options):
    return run("get", *arguments, "--atlas", atlas.folder, **options)


def held(atlas):
    """Each paper's id, and its body's first passage if it has one."""
    with atlas._graph() as graph:
        bodies = {node.id: body_of(graph, node.id) for node in graph.nodes("Paper")}
    return {id: body and body.passages[0].text for id, body in bodies.items()}
