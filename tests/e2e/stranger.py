"""Someone else's account: an empty home, the system's own tools, and no sight of the checkout."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from program import ROOT

# How this machine reaches its package indexes.
NETWORK_SETTINGS = {"NPM_CONFIG_USERCONFIG": Path.home() / ".npmrc"} | {
    name: value
    for name, value in os.environ.items()
    if name.startswith(("PIP_", "SSL_CERT_", "NODE_EXTRA_CA_")) or name.lower().endswith("_proxy")
}

# Only there so that a hang fails one test. Some of these commands compile.
TIMEOUT_SECONDS = 5400


@dataclass(frozen=True)
class Stranger:
    home: Path

    def __call__(self, *command: object, sees_cache: bool = False, **variables: object) -> str:
        """Runs a command that must succeed, in the home folder."""
        hidden = [ROOT] if sees_cache else [ROOT, os.environ["PLIANT_CACHE"]]
        sandbox = ["bwrap", "--dev-bind", "/", "/", "--die-with-parent"]
        sandbox += [word for folder in hidden for word in ("--tmpfs", folder)]
        settings = NETWORK_SETTINGS | {"HOME": self.home, "PATH": "/usr/bin:/bin"} | variables
        result = subprocess.run(
            list(map(str, [*sandbox, *command])),
            env={name: str(value) for name, value in settings.items()},
            cwd=self.home,
            capture_output=True,
            text=True,
            timeout=TIMEOUT_SECONDS,
        )
        assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
        return result.stdout
