import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = {
    page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}
SESSIONS = re.findall(r"```console\n\$ (.*?)\n(.*?)```", "".join(PAGES.values()), re.DOTALL)


@pytest.mark.parametrize(("command", "output"), SESSIONS, ids=[command for command, _ in SESSIONS])
def test_commands_print_what_the_manual_shows(command, output):
    done = subprocess.run(
        [sys.executable, "-m", *shlex.split(command)], capture_output=True, encoding="utf-8"
    )
    assert done.stdout + done.stderr == output


def test_links_lead_somewhere():
    links = [
        (page, to)
        for page, text in PAGES.items()
        for to in re.findall(r"\]\((?!http)([^)#]+)", text)
    ]
    assert links
    assert [to for page, to in links if not (page.parent / to).exists()] == []
