"""RobustLens: open the window, or run a command."""

import atexit
import gc
import sys


def main() -> int:
    # Libraries make objects that live to the end. Searching them for garbage only slows a command.
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    from robustlens import cli

    arguments = cli.parse(sys.argv[1:])
    if arguments.command:
        return cli.run(arguments)
    gc.set_threshold(*usual)

    # Qt aborts the process when it cannot start, so look before importing it.
    from gui.display import obstacle

    if reason := obstacle():
        return cli.refuse(reason)
    from gui.app import launch

    return launch(arguments.path, arguments.example)


if __name__ == "__main__":
    sys.exit(main())
