import argparse
import os
import platform
import tempfile
from importlib import import_module
from importlib.metadata import version

SECTIONS = ("orange", "drawing", "fits", "tables", "actions", "commands")


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Prints Markdown.")
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}, endurance")
    parser.add_argument(
        "--orange", metavar="PYTHON", help="a Python with Orange3, Orange3-Educational and PyQt6"
    )
    options = parser.parse_args()
    packages = ("numpy", "scikit-learn", "pandas", "PySide6-Essentials", "pyqtgraph")
    versions = ", ".join(f"{name} {version(name)}" for name in packages)
    machine = f"{platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, {versions}")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(QT_QPA_PLATFORM="offscreen", SEPARATRIX_HOME=home)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        for section in options.sections or SECTIONS:
            import_module(f"benchmarks.{section}").report(options)


main()
