"""Sets up `.venv` in the checkout, using nothing but Python itself."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(extras, *arguments):
    """Install the project with these extras unless that is done, then run Python with the arguments."""
    try:
        _install(extras)
        command = [str(PYTHON), *arguments]
        if os.name == "posix":
            os.execv(command[0], command)
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def _install(extras):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("voice-host needs Python 3.11 or later.")
    # Once installed, nothing here may touch the network: the next run may be in a car.
    recipe = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    stamp = FOLDER / f"installed-{recipe}-{extras.replace(',', '-')}"
    if stamp.exists():
        return
    print("Installing voice-host into .venv; this happens once and takes a minute or two.", file=sys.stderr)
    if not any(FOLDER.glob("installed-*")):
        try:
            venv.create(FOLDER, with_pip=True, symlinks=os.name == "posix")
        except (subprocess.CalledProcessError, SystemExit):
            sys.exit("Python cannot make an environment here; on Debian or Ubuntu, run: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extras}]"]
    if subprocess.call(pip, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
        sys.exit("The install failed, as pip says above; the first run needs a network connection.")
    stamp.touch()
