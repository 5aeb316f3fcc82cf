"""The `separatrix` command."""

import io
import os
import sys
from collections.abc import Sequence

from separatrix.errors import SeparatrixError
from separatrix_app.cli.arguments import parse


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        options = parse(sys.argv[1:] if arguments is None else list(arguments))
        options.command(options)
        sys.stdout.flush()
    except SeparatrixError as error:
        print(f"separatrix: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
