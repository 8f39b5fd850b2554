"""A real PostgreSQL server on loopback, which lasts as long as the tests do."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from adbc_driver_postgresql import dbapi

# Every character that a URL gives a meaning to.
PASSWORD = "s3cr@t/p:ss?w#rd%"


@dataclass(frozen=True)
class Server:
    port: int

    def url(self, user="postgres", password=PASSWORD, database="postgres"):
        return f"postgresql://{user}:{quote(password, safe='')}@127.0.0.1:{self.port}/{database}"

    def connect(self, user="postgres"):
        return dbapi.connect(self.url(user), autocommit=True)

    def run(self, script, user="postgres"):
        with self.connect(user) as connection, connection.cursor() as cursor:
            cursor.executescript(script)

    def rows(self, query, user="postgres"):
        with self.connect(user) as connection, connection.cursor() as cursor:
            return cursor.execute(query).fetchall()

    def load(self, schema, name, table):
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.adbc_ingest(name, table, db_schema_name=schema)


@contextmanager
def running_server():
    programs = _programs()
    # PostgreSQL refuses to run as root, and another user cannot enter pytest's folders.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory(prefix="churn_postgres_") as folder:

        def run(program, *arguments):
            command = [programs / program, "--pgdata", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        for path in [folder, Path(folder, "password")] if user else []:
            shutil.chown(path, user)
        run(
            "initdb",
            *("--username=postgres", "--pwfile=password", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--locale=C", "--no-sync"),
        )
        port = unused_port()
        # A zone far from UTC shows any result that depends on the server's.
        options = f"-h 127.0.0.1 -p {port} -k '' -c fsync=off -c timezone=Pacific/Auckland"
        run("pg_ctl", "start", "--wait", "--log", "log", "--options", options)
        try:
            yield Server(port)
        finally:
            run("pg_ctl", "stop", "--mode", "immediate")


def unused_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    """Debian keeps the server's programs off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found:
        raise RuntimeError("These tests need PostgreSQL. On Debian: apt-get install postgresql")
    return Path(found).resolve().parent
