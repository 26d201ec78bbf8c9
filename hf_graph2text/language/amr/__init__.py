"""AMR concepts as English words, and where a sentence says them."""
