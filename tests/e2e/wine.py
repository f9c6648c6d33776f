"""Runs Windows programs under Wine."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from program import TIMEOUT_SECONDS


@dataclass(frozen=True)
class Wine:
    environment: dict[str, str]

    def command(self, program: object, *arguments: object) -> list[str]:
        return ["wine", str(program), *map(str, arguments)]

    def run(self, program: object, *arguments: object) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            self.command(program, *arguments),
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
        )


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def start_wine() -> Wine:
    """Its Windows folder is slow to make, so it is kept in the cache."""
    cache = Path(os.environ["PLIANT_CACHE"])
    return Wine(
        {
            "PATH": os.environ["PATH"],
            "HOME": str(cache),
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(cache / "wine"),
            "WINEDEBUG": "-all",
            # No offers to download .NET and a browser, and no entries in the desktop's menus.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        }
    )
