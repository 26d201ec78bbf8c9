"""The parts of the network, and its beam search. They see tensors only."""
