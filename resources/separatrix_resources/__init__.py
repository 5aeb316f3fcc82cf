"""The lessons, sample data, icons and fonts that ship with Separatrix."""

from pathlib import Path

FOLDER = Path(__file__).parent
