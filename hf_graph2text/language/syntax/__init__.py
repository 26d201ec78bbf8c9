"""Deep syntax in any language: from dependency trees to meaning representations, and back to words."""
