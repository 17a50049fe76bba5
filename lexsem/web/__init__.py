"""The workbench in a browser: one page, which `lexsem serve` answers and a report holds whole."""
