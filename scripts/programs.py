"""Finds the engines that the scripts run."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path


def find(name: str) -> str:
    """The full path of a program. Debian keeps engines in /usr/games, which PATH often lacks."""
    path = shutil.which(name) or shutil.which(name, path="/usr/games")
    if path is None:
        sys.exit(f"error: found no program '{name}'")
    return os.path.abspath(path)


def banyan(given: str | None, features: str = "") -> str:
    """The binary that the user named, or else a release build of this checkout."""
    if given:
        return find(given)
    command = [find("cargo"), "build", "--release", "--message-format=json-render-diagnostics"]
    command += ["--features", features]
    root = Path(__file__).resolve().parents[1]
    build = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=False)
    if build.returncode != 0:
        sys.exit("error: Banyan did not build")
    artifacts = (json.loads(line).get("executable") for line in build.stdout.splitlines())
    return str(next(filter(None, artifacts)))
