"""The driver against real Dask clusters on loopback. BOARDSIFT names the binary."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

BINARY = os.environ.get("BOARDSIFT", "boardsift")
DRIVER = [sys.executable, str(Path(__file__).with_name("run.py")), "--binary", BINARY]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
    return value


def assert_equals_plain_run(command, folder):
    plain = folder.with_name("plain")
    subprocess.run([BINARY, *command, "--out", plain], check=True)
    for name in ["verdicts.csv", "summary.csv", "report.html", "run.json"]:
        assert (folder / name).read_bytes() == (plain / name).read_bytes(), name


@pytest.fixture
def start():
    """Starts processes in groups of their own, and ends those groups afterwards."""
    processes = []

    def start_one(*words, **options):
        processes.append(subprocess.Popen(words, start_new_session=True, **options))
        return processes[-1]

    yield start_one
    for process in processes:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def test_a_run_survives_the_loss_of_a_worker(start, tmp_path):
    def address():
        with suppress(OSError, ValueError):
            return json.loads((tmp_path / "scheduler.json").read_text())["address"]

    dask = [sys.executable, "-m", "dask"]
    start(
        *dask,
        "scheduler",
        *LOOPBACK,
        "--port",
        "0",
        "--scheduler-file",
        tmp_path / "scheduler.json",
    )
    scheduler, workers = wait_for(address), []
    for name in ["doomed", "spared"]:
        (tmp_path / name).mkdir()
        environment = {**os.environ, "TMPDIR": str(tmp_path / name)}
        words = [*dask, "worker", scheduler, *LOOPBACK, "--nthreads", "1", "--no-nanny"]
        workers.append(start(*words, env=environment))

    command = ["survey", "llk", "--preset", "shisen-8x18", "--count", "3000", "--seed", "1"]
    out = tmp_path / "joined"
    driver = start(
        *DRIVER, "--scheduler", scheduler, "--shards", "12", "--out", out, "--", *command
    )
    # The worker dies in the middle of a shard.
    wait_for(lambda: any(name.startswith("boardsift-") for name in os.listdir(tmp_path / "doomed")))
    os.killpg(workers[0].pid, signal.SIGKILL)
    assert driver.wait(timeout=600) == 0
    assert_equals_plain_run(command, out)


def test_a_local_cluster_skips_finished_shards_and_refuses_another_job(tmp_path):
    command, out = ["survey", "matrix", "--count", "5000", "--seed", "1"], tmp_path / "joined"

    def drive(*extra):
        words = [*DRIVER, "--shards", "4", "--out", out, "--", *command, *extra]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    refused = drive("--walls", "31")
    assert refused.returncode == 2 and "at least 32" in refused.stderr
    assert drive().returncode == 0
    (tmp_path / "joined.shards" / "2").rename(tmp_path / "lost")
    again = drive()
    assert again.returncode == 0 and again.stderr.startswith("3 of 4 shards done")
    assert_equals_plain_run(command, out)
    assert drive("--walls", "40").returncode == 2
