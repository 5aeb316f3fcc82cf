"""Reading and writing: tables, scenes and reports."""
