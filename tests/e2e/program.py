"""Runs the built program as a user would."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

# Only there so that a hang fails one test, and not the whole run.
TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Program:
    path: Path

    def run(self, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs it, whatever comes of that. `options` go to subprocess.run."""
        defaults = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        command = [self.path, *map(str, arguments)]
        return subprocess.run(command, timeout=TIMEOUT_SECONDS, **(defaults | options))

    def __call__(self, *arguments: object, **options: Any) -> subprocess.CompletedProcess[str]:
        """Runs a command that must succeed."""
        result = self.run(*arguments, **options)
        assert result.returncode == 0, result.stderr or result.stdout
        return result

    def json(self, *arguments: object, **options: Any) -> Any:
        """Runs a command that must succeed, and parses its result."""
        return json.loads(self(*arguments, **options).stdout)

    def refuses(self, *arguments: object, status: int = 1, **options: Any) -> str:
        """Runs a command that must fail with one line of cause and remedy, and returns the line."""
        result = self.run(*arguments, **options)
        assert result.returncode == status, result.stderr
        assert not result.stdout
        [line] = result.stderr.splitlines()
        assert line.startswith("pliant: ")
        assert "; " in line
        return line
