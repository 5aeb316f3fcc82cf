"""Lessons, exercises, presenting and help."""
