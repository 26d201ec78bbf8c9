"""From graphs to verified texts: plan, draft, check, and retry."""
