"""The commands behind `make site` and `make serve`."""

import time
import webbrowser
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from subprocess import CalledProcessError

import click

from lazytree.course.lessons import FOLDER, CourseError
from website.build import build, is_site
from website.serving import serving

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.group()
def main() -> None:
    """The course as a static web site."""


@main.command("build")
@click.argument("site", type=_FOLDER, default="site")
@click.option("--solutions", is_flag=True, help="Put the solutions on the site too.")
@click.option(
    "--lessons",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=FOLDER,
    help="Use your own notebooks, with their solutions in a folder called solutions.",
)
def build_command(site: Path, solutions: bool, lessons: Path) -> None:
    """Build the site into a folder (default: site)."""
    with _plain_errors():
        build(site, lessons=lessons, solutions=solutions)
    click.echo(f"Built {site}. Copy that folder to any static web host.")


@main.command("serve")
@click.argument("site", type=_FOLDER, default="site")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
def serve_command(site: Path, port: int) -> None:
    """Open a built site in your browser. Only this machine can reach it."""
    if not is_site(site):
        raise click.ClickException(f"{site} is not a built site. Run: make site")
    with _plain_errors(), serving(site, port) as address, suppress(KeyboardInterrupt):
        click.echo(f"Serving {address} (Ctrl-C stops it)")
        webbrowser.open(address)
        while True:
            time.sleep(60)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except CalledProcessError as error:
        raise click.ClickException("The build failed, for the reason above.") from error
    except (CourseError, OSError) as error:
        raise click.ClickException(str(error)) from error


main(prog_name="python -m website")
