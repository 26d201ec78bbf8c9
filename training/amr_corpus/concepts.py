"""AMR graphs built node by node."""

from dataclasses import dataclass, field

from hf_graph2text import Graph
from hf_graph2text.graphs import Edge


@dataclass(eq=False)
class Concept:
    """A child is a concept or a constant. A concept that is the child of two others is a re-entrancy."""

    label: str
    children: list[tuple[str, "Concept | str"]] = field(default_factory=list)

    def add(self, **roles: "Concept | str") -> "Concept":
        self.children += [(role.replace("_", "-"), child) for role, child in roles.items()]
        return self

    def graph(self, sentence: str) -> Graph:
        nodes: list[str] = []
        variables: list[str | None] = []
        edges: list[Edge] = []
        index: dict[Concept, int] = {}

        def visit(node: Concept | str) -> None:
            number = len(nodes)
            nodes.append(node if isinstance(node, str) else node.label)
            variables.append(None if isinstance(node, str) else f"x{number}")
            if isinstance(node, str):
                return
            index[node] = number
            for role, child in node.children:
                other = index.get(child, len(nodes))
                inverse = role.endswith("-of")
                edges.append(Edge(other, role[:-3], number) if inverse else Edge(number, role, other))
                if child not in index:
                    visit(child)

        visit(self)
        return Graph(tuple(nodes), tuple(edges), "amr", references=(sentence,), metadata={"variables": variables})


def named(sort: str, name: str) -> Concept:
    return Concept(sort).add(name=Concept("name", [(f"op{i}", word) for i, word in enumerate(name.split(), 1)]))
