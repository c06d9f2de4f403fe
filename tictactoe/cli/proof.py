"""`tictactoe proof`."""

from functools import partial
from pathlib import Path

import click

from lazytree.errors import ParseError
from lazytree.kit.saving import check_writable
from tictactoe.cli import console, options
from tictactoe.cli.progress import progress
from tictactoe.cli.workers import processes
from tictactoe.proof.book import read_book, stored_book
from tictactoe.proof.journal import Journal
from tictactoe.proof.search import find_book


@click.group(invoke_without_command=True)
@click.pass_context
def proof(context: click.Context) -> None:
    """Check the proof that X wins Qubic, or find it again.

    \b
    Examples:
      tictactoe proof check --sample 20
      tictactoe proof check --jobs 2
      tictactoe proof find qubic.txt --jobs 2
    """
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


@proof.command()
@click.argument("file", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@options.count("--sample", None, "Check only this many of the stored moves, chosen at random.")
@options.count("--seed", 0, "Chooses the sample.", least=0)
@options.jobs
def check(file: Path | None, sample: int | None, seed: int, jobs: int) -> None:
    """Check the stored proof, or the one in FILE.

    It follows every legal reply to the end of the game, which takes some minutes. It exits with 1
    if it finds a flaw.
    """
    from tictactoe.proof.checking import check_book  # The other commands need not wait for it.

    try:
        book = read_book(file.read_text("utf-8-sig", errors="replace")) if file else stored_book()
    except ParseError as error:
        raise click.UsageError(f"cannot read {file}: {error}") from error
    with progress("checking") as report, processes(jobs) as executor:

        def follow(done: int, total: int) -> None:
            report(f"{done:,} of {total:,} stored moves", done / total)

        verdict = check_book(book, sample=sample, seed=seed, executor=executor, progress=follow)
    console.say(repr(verdict))
    if verdict.picture:
        console.show(f"\n{verdict.picture}")
    if not verdict:
        raise SystemExit(1)


@proof.command()
@click.argument("file", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@options.jobs
def find(file: Path, jobs: int) -> None:
    """Search for a proof, and write it to FILE.

    This takes some minutes. The work is saved as it goes in FILE.journal, so after an interruption
    the same command carries on. The result is the same for any number of jobs.
    """
    check_writable(file)
    journal = Journal(file.with_name(f"{file.name}.journal"))
    with progress("searching") as report, processes(jobs) as executor:

        def follow(left: int) -> None:
            report(f"{len(journal.known):,} positions examined, {left:,} to go in this round")

        book = find_book(partial(journal.examine, executor, follow))
    if book is None:
        raise click.ClickException(f"no proof was found; delete {journal.path} to start again")
    console.save(file, str(book).encode())
    console.say(f"Wrote {len(book.entries):,} moves to {file}.")
    console.say(f"Check them with: tictactoe proof check {file}")
