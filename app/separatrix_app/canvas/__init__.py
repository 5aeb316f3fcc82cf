"""The main plot, its layers and its mouse tools."""
