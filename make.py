"""Build the example site or run the tests, installing what they need. It assumes only Python and pip.

python3 make.py site
python3 make.py test [PYTEST ARGUMENTS]
python3 make.py run COMMAND...    any command, in the tests' environment
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
TOOLS = ROOT / ".tools"


def call(*command: str | Path) -> None:
    """Run a command in the project's folder, and exit with its status if it fails."""
    status = subprocess.call(command, cwd=ROOT)
    if status:
        sys.exit(status)


def find_uv() -> str:
    """Return the uv to run. If none on PATH works, install a private copy."""
    private = os.pathsep.join(str(TOOLS / folder) for folder in ("bin", "Scripts"))
    if not (shutil.which("uv", path=private) or _works(shutil.which("uv"))):
        call(sys.executable, "-m", "pip", "install", "--quiet", "--target", TOOLS, "uv")
    return shutil.which("uv", path=private) or "uv"


def _works(program: str | None) -> bool:
    """Say whether a program was found, and can print its version."""
    return program is not None and subprocess.run([program, "--version"], capture_output=True).returncode == 0


def install_from_debian(package: str) -> None:
    """Install a package, where this is Debian and the user may."""
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(["apt-get", "install", "-y", "-qq", package])


def install_servers() -> None:
    """Install PostgreSQL, and Java for Spark. Where one cannot be had, its tests are skipped by name."""
    if not (shutil.which("initdb") or any(Path("/usr/lib/postgresql").glob("*/bin/initdb"))):
        install_from_debian("postgresql")
    if not shutil.which("java"):
        install_from_debian("default-jre-headless")


def install_browser(run: list[str]) -> None:
    """Install Debian's Chromium where it can be had, and otherwise Playwright's. Node comes with Playwright."""
    if shutil.which("chromium"):
        return
    install_from_debian("chromium")
    if not shutil.which("chromium"):
        call(*run, "playwright", "install", "chromium")


def main(task: str = "", *arguments: str) -> None:
    if task not in ("site", "test", "run"):
        sys.exit(__doc__)
    run = [find_uv(), "run", "--frozen"]
    if task == "site":
        call(*run, "--no-default-groups", "bayespage", "build", "models", "-o", "site", *arguments)
    elif task == "test":
        install_browser(run)
        install_servers()
        spark = ["--group", "spark"] if shutil.which("java") else []
        call(*run, *spark, "pytest", "-n", "auto", "--dist", "loadgroup", "-rfEs", *arguments)
    else:
        call(*run, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
