"""Words: how labels are said, where a text says them, and how placeholders stand in for them."""
