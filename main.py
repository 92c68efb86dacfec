"""RobustLens: open the window, or run a command."""

import sys

from robustlens import cli


def main() -> int:
    arguments = cli.parse(sys.argv[1:])
    if arguments.command:
        return cli.run(arguments)

    # Qt aborts the process when it cannot start, so look before importing it.
    from gui.display import obstacle

    if reason := obstacle():
        return cli.refuse(reason)
    from gui.app import launch

    return launch(arguments.path, arguments.example)


if __name__ == "__main__":
    sys.exit(main())
