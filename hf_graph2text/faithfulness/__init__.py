"""The one owner of what a text misses, gets wrong or adds."""
