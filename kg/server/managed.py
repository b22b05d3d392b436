"""Starting, finding and stopping a home's own server.

There is no pid file to go stale: the server is the process whose command line names this home's folder.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, Any

import psutil

from kg.errors import KgError
from kg.graph.store import Address, Store
from kg.home import Home
from kg.progress import progress
from kg.server import distribution, java, layout

_ENTRY_POINT = "org.neo4j.server.CommunityEntryPoint"
_PATIENCE = 600  # seconds; recovery after a crash replays the transaction log


@dataclass(frozen=True)
class Access:
    """What a client needs. It is kept in a file that only its owner can read."""

    password: str = field(repr=False)
    bolt_port: int = 0
    http_port: int = 0

    @property
    def address(self) -> Address:
        return Address(f"bolt://127.0.0.1:{self.bolt_port}", "neo4j", self.password, managed=True)

    @property
    def browser(self) -> str:
        return f"http://127.0.0.1:{self.http_port}/browser/?dbms=bolt://neo4j@127.0.0.1:{self.bolt_port}&db=neo4j"


class ManagedServer:
    def __init__(self, home: Home) -> None:
        self.folder = home.server.resolve()
        self._access_file = self.folder / "access.json"
        self._ready_file = self.folder / "ready"
        self._log = self.folder / "logs" / "console.log"

    @cached_property
    def lock(self) -> Any:
        """Held while the server starts or stops, and while its store is copied."""
        from filelock import FileLock

        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return FileLock(self.folder / "lock")

    def process(self) -> psutil.Process | None:
        if self.has_password():
            for process in psutil.process_iter():
                with suppress(psutil.Error):
                    if {_ENTRY_POINT, f"--home-dir={self.folder}"} <= set(process.cmdline()):
                        return process
        return None

    def has_password(self) -> bool:
        return self._access_file.exists()

    def access(self) -> Access:
        try:
            return Access(**json.loads(self._access_file.read_text(encoding="utf-8")))
        except (ValueError, TypeError) as error:
            raise KgError(
                f"{self._access_file} is damaged. Stop the server and delete that file to get a new password."
            ) from error

    def is_ready(self) -> bool:
        return self._ready_file.exists() and self.process() is not None

    def start(self) -> Access:
        """Start the server unless it runs, and wait until its procedures answer."""
        if not self.is_ready():
            with self.lock:
                if not self.is_ready():
                    self._start()
        return self.access()

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        if not self.folder.exists():
            return False
        with self.lock:
            process = self.process()
            self._ready_file.unlink(missing_ok=True)
            if process:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
                deadline = time.monotonic() + _PATIENCE
                while _is_alive(process):
                    if time.monotonic() > deadline:
                        raise KgError(f"Neo4j (process {process.pid}) has not stopped. See {self._log}.")
                    time.sleep(0.1)
        return process is not None

    def admin(self, *arguments: str, root: Path | None = None, stdin: IO[bytes] | None = None) -> None:
        """Run Neo4j's admin tool on the stopped server, or on the scratch store in `root`."""
        root = root or self.folder
        (root / "conf").mkdir(parents=True, exist_ok=True)
        (root / "conf" / "neo4j.conf").touch()
        command = [
            *java.command(),
            "-XX:TieredStopAtLevel=1",
            "-cp",
            java.class_path(self._jars["lib"]),
            "org.neo4j.cli.AdminTool",
        ]
        done = subprocess.run(
            [*command, *arguments],
            cwd=root,
            env=java.environment(root),
            stdin=stdin or subprocess.DEVNULL,
            capture_output=True,
        )
        if done.returncode:
            said = [
                line
                for line in done.stderr.decode(errors="replace").splitlines()
                if line.strip() and "--verbose" not in line
            ]
            raise KgError(f"Neo4j could not run `{' '.join(arguments[:2])}`: {' '.join(said[-2:])}")

    def _initialise(self) -> None:
        """Make the password, once. Users and procedures live in the `system` database, which can be made anew."""
        if self.has_password():
            return
        for kind in ("databases/system", "transactions/system", "dbms"):
            shutil.rmtree(self.folder / "data" / kind, ignore_errors=True)
        access, secret = Access(secrets.token_hex(16)), self.folder / "password"
        _write_private(secret, access.password)
        self.admin("dbms", "set-initial-password", f"@{secret.name}")
        secret.unlink()
        _write_private(self._access_file, json.dumps(asdict(access)))

    @cached_property
    def _jars(self) -> dict[str, list[Path]]:
        return distribution.jars()

    def _start(self) -> None:
        from kg.graph.procedures import install

        self._ready_file.unlink(missing_ok=True)
        with progress("Starting Neo4j"):
            self._initialise()
            # A command that was killed may have left the server half started.
            process = self.process() or self._launch()
            deadline = time.monotonic() + _PATIENCE
            while "Started." not in (log := self._log.read_text(encoding="utf-8", errors="replace")):
                if not _is_alive(process) or time.monotonic() > deadline:
                    causes = [line.strip() for line in log.splitlines() if not line.startswith("\t")]
                    raise KgError(f"Neo4j did not start: {causes[-1] if causes else 'no output'} See {self._log}.")
                time.sleep(0.1)
            with Store(self.access().address) as store:
                install(store)
        self._ready_file.touch()

    def _launch(self) -> psutil.Process:
        access = self.access()
        bolt, http = _free_ports(access.bolt_port, access.http_port)
        _write_private(self._access_file, json.dumps(asdict(replace(access, bolt_port=bolt, http_port=http))))
        layout.configure(self.folder, bolt, http)
        class_path = os.pathsep.join(
            [
                str(layout.browser(self.folder, self._jars["web"][0])),
                java.class_path(self._jars["lib"]),
                java.class_path(layout.plugins(self.folder, self._jars["plugins"])),
            ]
        )
        options = [f"--home-dir={self.folder}", f"--config-dir={self.folder / 'conf'}", "--console-mode"]
        detached: dict[str, Any] = {"start_new_session": True}
        if sys.platform == "win32":
            detached = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        self._log.parent.mkdir(exist_ok=True)
        with self._log.open("wb") as log:
            return psutil.Popen(
                [*java.command(), "-cp", class_path, _ENTRY_POINT, *options],
                cwd=self.folder,
                env=java.environment(self.folder),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **detached,
            )


def _free_ports(*preferred: int) -> list[int]:
    """Each preferred port if it is free, so that bookmarks keep working, else one that the system picks."""
    ports = []
    with ExitStack() as held:
        for port in preferred:
            try:
                listener = socket.create_server(("127.0.0.1", port))
            except OSError:
                listener = socket.create_server(("127.0.0.1", 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return ports


def _is_alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def _write_private(file: Path, text: str) -> None:
    draft = file.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(text, encoding="utf-8")
    draft.replace(file)
