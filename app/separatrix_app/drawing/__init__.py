"""Themes, markers and the sheet that every plot is drawn on."""
