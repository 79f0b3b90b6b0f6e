"""The real `sandtable serve`, as a process of its own on loopback, and a browser to visit it with."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from app.settings import Settings

SANDTABLE = Path(sys.executable).with_name("sandtable")
OWN_SETTINGS = [str(field.validation_alias or name).upper() for name, field in Settings.model_fields.items()]
PATIENCE = 60


def find_chromium():
    named = os.environ.get("CHROMIUM")
    names = [named] if named else ["chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Served:
    """Running once made. `env` adds environment variables, such as PUBLIC_URL."""

    def __init__(self, data_dir, database_url=None, *, program=SANDTABLE, **env):
        self.data_dir, self.url = Path(data_dir).resolve(), None
        self._program, self._process, self._port = program, None, 0
        self._env = {name: value for name, value in os.environ.items() if name.upper() not in OWN_SETTINGS} | env
        if database_url:
            self._env["DATABASE_URL"] = database_url
        self._log = None
        self.start()

    @property
    def output(self):
        """All that the latest process has printed."""
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def start(self):
        """Start again at the same address, stopping first if need be."""
        self.stop()
        self.data_dir.mkdir(parents=True, exist_ok=True)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        command = [self._program, "serve", "--port", str(self._port), "--data-dir", self.data_dir]
        self._process = subprocess.Popen(
            command, env=self._env, cwd=self.data_dir, stdin=subprocess.DEVNULL, stdout=self._log, stderr=self._log
        )
        try:
            self._wait_until_serving()
        except BaseException:
            self.kill()
            raise
        return self

    def kill(self):
        self._process.kill()
        self._process.wait()

    def stop(self):
        if self._process is None:
            return
        self._process.terminate()
        try:
            self._process.wait(PATIENCE)
        finally:
            self.kill()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def _wait_until_serving(self):
        deadline = time.monotonic() + PATIENCE
        while not (found := re.search(r"Sandtable is at (http://127\.0\.0\.1:(\d+))\D", self.output)):
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.url, self._port = found[1], int(found[2])
        httpx.get(f"{self.url}/healthz", timeout=PATIENCE, trust_env=False).raise_for_status()
