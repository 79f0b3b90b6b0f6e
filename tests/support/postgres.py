"""A throwaway PostgreSQL in a temporary folder. It listens on a socket in that folder, and on no port."""

import itertools
import os
import pwd
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psutil
import psycopg


def find_programs():
    """The folder that holds initdb and pg_ctl. Debian keeps them off the PATH."""
    on_path = [Path(found).parent] if (found := shutil.which("initdb")) else []
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda path: path.parent.name.zfill(4), reverse=True)
    whole = (each for each in (*on_path, *debian) if all((each / name).exists() for name in ("initdb", "postgres")))
    return next(whole, None)


class Postgres:
    """`durable` keeps fsync on, as a real site has it."""

    def __init__(self, programs, durable=False):
        self._programs, self._durable, self._numbers = programs, durable, itertools.count()
        self._running = False

    def __enter__(self):
        self._folder, self._as_user = Path(tempfile.mkdtemp(prefix="sandtable-pg-")), {}
        try:
            if os.geteuid() == 0:
                # PostgreSQL refuses to run as root.
                nobody = pwd.getpwnam("nobody")
                os.chown(self._folder, nobody.pw_uid, nobody.pw_gid)
                self._as_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self._run("initdb", "--username=sandtable", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
            self.start()
        except BaseException:
            shutil.rmtree(self._folder)
            raise
        return self

    def __exit__(self, *_):
        try:
            if self._running:
                self._run("pg_ctl", "stop", "--wait", "--mode=immediate")
        finally:
            shutil.rmtree(self._folder)

    def start(self):
        """After a crash, it returns once recovery is over."""
        options = f"-c listen_addresses= -p 5432 -k '{self._folder}' -c fsync={'on' if self._durable else 'off'}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "--options", options)
        self._running = True

    def crash(self):
        """SIGKILL for this server's postmaster and each of its children."""
        lock = self._folder / "data" / "postmaster.pid"
        postmaster = psutil.Process(int(lock.read_text().split()[0]))
        # So that it forks no more, and does not see its children die and begin to recover.
        postmaster.suspend()
        doomed, self._running = [*postmaster.children(), postmaster], False
        for process in doomed:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        while any(map(_is_alive, doomed)):
            time.sleep(0.01)
        # In a container nobody may reap the postmaster, and its successor would take the zombie for a rival.
        lock.unlink()
        (self._folder / ".s.PGSQL.5432.lock").unlink()

    def url(self, name):
        return f"postgresql://sandtable@/{name}?host={quote(str(self._folder), safe='')}&port=5432"

    def execute(self, statement):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    @contextmanager
    def fresh_database(self):
        name = f"test_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name}")
        try:
            yield self.url(name)
        finally:
            self.execute(f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")

    def _run(self, program, *arguments):
        command = [self._programs / program, *arguments, "--pgdata=data"]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, text=True, **self._as_user)
        if done.returncode:
            log = self._folder / "log"
            raise RuntimeError(f"{program} failed:\n{done.stderr}{log.read_text() if log.exists() else ''}")


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
