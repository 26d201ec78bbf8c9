"""Colin and Gardent's silver corpus: from books, or parsers' outputs, to pairs of a representation and a sentence."""
