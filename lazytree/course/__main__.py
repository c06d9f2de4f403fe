"""Start `lazytree-course`, which `python -m lazytree.course` does too."""

import signal
import sys

import click

from lazytree.drawing.text import printable
from lazytree.kit.arguments import needs_extra


def main() -> None:
    """Run the command line. Bad input exits with 2, and a signal with 128 plus its number."""
    try:
        with needs_extra("notebooks"):
            from lazytree.course.cli import cli
            from lazytree.course.lessons import CourseError
            from lazytree.course.marking import STOP_SIGNALS
    except ModuleNotFoundError as error:
        sys.exit(f"Error: {error}")
    for each in STOP_SIGNALS:
        if signal.getsignal(each) == signal.SIG_DFL:  # That would leave no time to save the marks.
            signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name="lazytree-course", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(2)
    except (CourseError, OSError) as error:
        click.echo(f"Error: {printable(str(error))}", err=True)
        sys.exit(2)
    except click.Abort:
        sys.exit(130)


if __name__ == "__main__":
    main()
