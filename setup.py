"""The packages. Everything else is in setup.cfg, which cannot both find packages and add one."""

from setuptools import find_packages, setup

# The lessons live in notebooks/, and are installed inside the package that hands them out.
LESSONS = "lazytree.course.notebooks"

setup(
    packages=[*find_packages(include=["lazytree*", "tictactoe*"]), LESSONS, f"{LESSONS}.solutions"],
    package_dir={LESSONS: "notebooks"},
)
