"""Writing a rule from menus: a form for each part, ready-made rules, and a preview."""
