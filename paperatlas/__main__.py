"""`paperatlas`, and `python -m paperatlas`."""

import sys


def main() -> None:
    try:
        from paperatlas import cli

        cli.main()
    except KeyboardInterrupt:  # while the commands load; once they run, click ends in the same way
        sys.exit("\nAborted!")


if __name__ == "__main__":
    main()
