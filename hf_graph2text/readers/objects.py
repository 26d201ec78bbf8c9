def as_graph_list(g): return list(g)
def as_graphs(g): return iter(g), False
