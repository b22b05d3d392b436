"""Times commands and calls, with their peak memory."""

import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from kg.home import Home

CLI = Path(__file__).parents[2] / "cli.py"


@dataclass
class Bench:
    data: Path  # holds sources/, corpus/ and eval/
    home: Home  # built
    scratch: Path
    large: bool = False
    rows: list = field(default_factory=list)

    def command(self, name, arguments, items=None, env=None):
        """A whole process. Its memory includes its workers, but not a Neo4j that it starts."""
        arguments = [str(argument) for argument in arguments]
        if arguments[0] == "kg":
            arguments = [sys.executable, str(CLI), *arguments[1:]]
        environment = os.environ | {"KG_HOME": str(self.home.path)} | (env or {})
        with (self.scratch / "stderr").open("w+", encoding="utf-8") as errors:
            process = subprocess.Popen(
                arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors, env=environment
            )
            with self._measuring(name, items, psutil.Process(process.pid)):
                if process.wait():
                    errors.seek(0)
                    raise RuntimeError(f"{name} failed: {errors.read()[-2000:]}")
        return self.rows[-1]["seconds"]

    def call(self, name, function, items=None):
        with self._measuring(name, items, psutil.Process()):
            function()
        return self.rows[-1]["seconds"]

    def note(self, name, value):
        """A figure that is not a time, such as a ratio to a peer."""
        self.rows.append({"name": name, "value": value})
        print(f"{name:72} {value:>10.4g}" if isinstance(value, float) else f"{name:72} {value:>10}", flush=True)

    @contextmanager
    def _measuring(self, name, items, process):
        peak, done = [0], threading.Event()

        def watch():
            while True:
                with suppress(psutil.Error):
                    family = [one for one in (process, *process.children(recursive=True)) if one.name() != "java"]
                    peak[0] = max(peak[0], sum(one.memory_info().rss for one in family))
                if done.wait(0.2):
                    return

        watcher = threading.Thread(target=watch)
        watcher.start()
        began = time.perf_counter()
        try:
            yield
        finally:
            seconds = time.perf_counter() - began
            done.set()
            watcher.join()
        self.rows.append({"name": name, "seconds": seconds, "items": items, "peak_mb": peak[0] >> 20})
        rate = f"{items / seconds:>12,.0f}/s" if items else " " * 14
        print(f"{name:72} {seconds:>9.3f}s {rate} {peak[0] >> 20:>6} MB", flush=True)
