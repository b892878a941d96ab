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

import run

BINARY = os.environ.get("BOARDSIFT", "boardsift")
DRIVER = [sys.executable, str(Path(__file__).with_name("run.py"))]
ENDLESS = ["survey", "matrix", "--count", "1e15", "--seed", "1", "--no-verdicts"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]

# A shell starts a background job with SIGINT ignored, and children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.01)
    return value


def assert_equals_plain_run(command, folder):
    plain = folder.with_name("plain")
    subprocess.run([BINARY, *command, "--force", "--out", plain], cwd=folder.parent, check=False)
    names = [
        path.relative_to(plain) for path in plain.rglob("*.*") if path.name != ".boardsift-lock"
    ]
    assert len(names) >= 5
    for name in names:
        assert (folder / name).read_bytes() == (plain / name).read_bytes(), name


def is_alive(pid):
    with suppress(OSError):
        return ") Z" not in Path(f"/proc/{pid}/stat").read_text()


class Cluster:
    """A scheduler and workers, each in a group of its own, whose folder is not the driver's."""

    def __init__(self, home):
        self.home, self.processes = home, []
        (home / "elsewhere").mkdir()
        # This stands for the program, and logs the shards that the workers start.
        self.binary = home / "logged"
        log = f'case "$*" in *--threads*) echo $$ >> {home}/pids; . {home}/hook;; esac'
        self.binary.write_text(f'#!/bin/sh\n{log}\nexec "{BINARY}" "$@"\n')
        self.binary.chmod(0o755)
        (home / "pids").touch()
        (home / "hook").touch()
        file = home / "scheduler.json"
        self.scheduler = self.dask("scheduler", "--port", "0", "--scheduler-file", file)

        def address():
            with suppress(OSError, ValueError):
                return json.loads(file.read_text())["address"]

        self.address = wait_for(address)
        self.worker = self.add_worker()

    def start(self, *words, **options):
        self.processes.append(subprocess.Popen(words, start_new_session=True, **options))
        return self.processes[-1]

    def dask(self, *words):
        return self.start(
            sys.executable, "-m", "dask", *words, *LOOPBACK, cwd=self.home / "elsewhere"
        )

    def add_worker(self):
        return self.dask("worker", self.address, "--nthreads", "1", "--no-nanny")

    def drive(self, *command, out="joined"):
        options = ["--binary", self.binary, "--scheduler", self.address, "--shards", "3"]
        words = [*DRIVER, *options, "--out", out, "--", *command]
        return self.start(*words, cwd=self.home, stderr=subprocess.PIPE, text=True)

    def finish(self, *command, **options):
        driver = self.drive(*command, **options)
        messages = driver.communicate(timeout=300)[1]
        return driver.returncode, messages

    def pids(self):
        return (self.home / "pids").read_text().split()


@pytest.fixture
def cluster(tmp_path):
    cluster = Cluster(tmp_path)
    yield cluster
    for process in cluster.processes:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def test_a_shard_ends_with_its_worker_and_another_does_it(cluster, tmp_path):
    command = ["survey", "matrix", "--count", "3000", "--seed", "1"]
    (tmp_path / "hook").write_text("exec sleep 600")
    driver = cluster.drive(*command)
    [shard] = wait_for(cluster.pids)
    wait_for(lambda: "sleep" in Path(f"/proc/{shard}/comm").read_text())
    (tmp_path / "hook").write_text("")
    cluster.worker.kill()
    wait_for(lambda: not is_alive(shard))
    cluster.add_worker()
    assert driver.wait(timeout=300) == 0
    assert_equals_plain_run(command, tmp_path / "joined")


def test_a_shard_ends_with_its_driver(cluster):
    for round, kind in enumerate([signal.SIGINT, signal.SIGTERM, signal.SIGKILL]):
        driver = cluster.drive(*ENDLESS)
        shard = wait_for(lambda round=round: cluster.pids()[round:])[0]
        driver.send_signal(kind)
        assert driver.wait(timeout=300) == (-kind if kind == signal.SIGKILL else 130)
        wait_for(lambda shard=shard: not is_alive(shard))
    assert len(cluster.pids()) == 3


def test_a_lost_scheduler_is_an_error_and_no_finding(cluster):
    driver = cluster.drive(*ENDLESS)
    [shard] = wait_for(cluster.pids)
    cluster.scheduler.kill()
    messages = driver.communicate(timeout=300)[1]
    assert driver.returncode == 2 and "Traceback" not in messages, messages
    wait_for(lambda: not is_alive(shard))


def test_an_error_is_not_tried_again(cluster, tmp_path):
    (tmp_path / "hook").write_text(f'echo "$*" >> {tmp_path}/tries; echo broken >&2; exit 2')
    code, messages = cluster.finish(*ENDLESS)
    shards = [line.split()[3] for line in (tmp_path / "tries").read_text().splitlines()]
    assert code == 2 and "broken" in messages and len(set(shards)) == len(shards)


def test_only_the_drivers_own_input_is_ever_joined(cluster, tmp_path):
    (tmp_path / "in").write_text("AA/BB\n" * 6)
    (tmp_path / "elsewhere/in").write_text("AB/BA\n" * 6)
    assert cluster.finish("solve", "in")[0] == 0
    assert_equals_plain_run(["solve", "in"], tmp_path / "joined")

    (tmp_path / "hook").write_text(f"cd {tmp_path}/elsewhere")
    code, messages = cluster.finish("solve", "in", out="other")
    assert code == 2 and "other input" in messages

    (tmp_path / "in").write_text("AB/AB\n" * 6)
    (tmp_path / "joined").rename(tmp_path / "moved")
    code, messages = cluster.finish("solve", "in")
    assert code == 2 and "other options or input" in messages


def test_both_games_get_a_folder_and_other_results_are_spared(cluster, tmp_path):
    command = ["survey", "--count", "500", "--seed", "1"]
    assert cluster.finish(*command)[0] == 0
    assert_equals_plain_run(command, tmp_path / "joined")
    unrelated = [BINARY, "survey", "--count", "7", "--force", "--out", tmp_path / "joined"]
    subprocess.run(unrelated, check=True)
    assert cluster.finish(*command)[0] == 2
    assert (tmp_path / "joined/matrix/verdicts.csv").read_text().count("\n") == 8


def test_an_experiment_is_shared_out(cluster, tmp_path):
    words = "survey llk --cols 4 --copies 2 --vary kinds=4-8:2 --vary rows=3,4 --count 500 --seed 1"
    assert cluster.finish(*words.split())[0] == 0
    assert_equals_plain_run(words.split(), tmp_path / "joined")


def test_levels_travel_with_their_filter(cluster, tmp_path):
    (tmp_path / "pack.json").write_text("[2, 6]")
    (tmp_path / "map.jq").write_text('.[]\n| {name: "it\'s \\(.)", rows: 3, cols: 4, kinds: .}')
    (tmp_path / "hook").write_text(f"mv {tmp_path}/map.jq {tmp_path}/away 2> /dev/null")
    command = "survey --levels pack.json --map @map.jq --count 50 --seed 1 --at-least 0.9".split()
    assert cluster.finish(*command)[0] == 1
    (tmp_path / "away").rename(tmp_path / "map.jq")
    assert_equals_plain_run(command, tmp_path / "joined")


def test_a_local_cluster_skips_finished_shards_and_refuses_another_job(tmp_path):
    command, out = ["survey", "matrix", "--count", "5000", "--seed", "1"], tmp_path / "joined"

    def drive(*extra):
        words = [*DRIVER, "--binary", BINARY, "--shards", "4", "--out", out, "--", *command, *extra]
        return subprocess.run(words, capture_output=True, text=True, check=False)

    refused = drive("--walls", "31")
    assert refused.returncode == 2 and "at least 32" in refused.stderr
    assert drive().returncode == 0
    (tmp_path / "joined.shards" / "2").rename(tmp_path / "lost")
    again = drive()
    assert again.returncode == 0 and again.stderr.startswith("3 of 4 shards done")
    assert_equals_plain_run(command, out)
    assert drive("--walls", "40").returncode == 2


def test_the_tasks_of_a_worker_share_its_memory():
    assert run.megabytes_for_task(8 << 30, 4, None) == 1536
    assert run.megabytes_for_task(64 << 30, 2, None) == 4096
    assert run.megabytes_for_task(8 << 30, 4, "2000") == 500


def test_a_shard_is_told_its_part_of_the_memory(tmp_path):
    binary = tmp_path / "logged"
    binary.write_text(
        f'#!/bin/sh\necho $BOARDSIFT_MEMORY >> {tmp_path}/caps\nexec "{BINARY}" "$@"\n'
    )
    binary.chmod(0o755)
    words = ["--binary", binary, "--shards", "1", "--out", tmp_path / "out", "--"]
    subprocess.run([*DRIVER, *words, "survey", "matrix", "--count", "9", "--seed", "1"], check=True)
    [cap] = (tmp_path / "caps").read_text().split()
    assert 1 <= int(cap) <= 4096
