"""The training data of amr-en: cleaned gold graphs, graphs converted from a treebank, and invented ones."""
