"""Run by the browser's kernel as it starts, before any cell."""

import sys
from importlib import import_module

# Pyodide gives each cell 1,000 frames, and counts any more that the limit allows as already used.
# Hypothesis then fails as it sets a limit of its own. So undo the rise that importing Jedi makes.
import_module("jedi")
sys.setrecursionlimit(1000)

# Each look in the notebook's folder is a slow request to the page, so imports try it last.
sys.path.sort(key=lambda folder: folder == "")

del sys, import_module
