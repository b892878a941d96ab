"""Spread one `boardsift survey` or `solve` over a Dask cluster, one shard to a task.

The joined folder is byte for byte what the plain run gives. Run it again to go on after a stop.

    python cluster/run.py --shards 64 --out big -- survey llk --preset onet --count 1e7 --seed 1
"""

import argparse
import io
import json
import logging
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from typing import Any

from distributed import Client, as_completed, get_worker
from distributed.core import Status
from distributed.system import MEMORY_LIMIT

RETRIES = 3
MEMORY_VARIABLE = "BOARDSIFT_MEMORY"
# The program's own cap on its searches.
USUAL_MEGABYTES = 4096
OWN_FLAGS = ("--out", "--shard", "--resume", "--force")
# The first of so many shards has no board, so running it only checks and describes the job.
EMPTY_SHARD = f"1/{2**63}"
RESULTS = (
    "run.json",
    "tally.json",
    "verdicts.csv",
    "verdicts.csv.zst",
    "unknown.csv",
    "summary.csv",
    "report.html",
)
# Runs a command until its own input closes, which the system sees to even if the worker is killed.
LIFELINE = """
import os, subprocess, sys, threading
child = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
threading.Thread(target=lambda: (os.read(0, 1), child.kill()), daemon=True).start()
sys.exit(child.wait())
"""


class JobError(Exception):
    """The job cannot be done."""


# What a run does, as the program describes it. It holds its filter or mask itself, and a digest
# of its input.
Request = dict[str, Any]


def ask(words: list[str]) -> str:
    """The output of a quick command."""
    done = subprocess.run(
        words, capture_output=True, encoding="utf-8", errors="replace", check=False
    )
    if done.returncode not in (0, 1):
        raise JobError(done.stderr.strip().removeprefix("error: "))
    return done.stdout


def requests_in(binary: str, folders: list[Path]) -> list[Request]:
    """The request of each results folder."""
    requests: list[Request] = []
    # A command line has room for only so many.
    for start in range(0, len(folders), 100):
        shown = ask([binary, "request", "show", "--", *map(str, folders[start : start + 100])])
        requests.extend(map(json.loads, shown.split("\n")[:-1]))
    return requests


def shard_of(request: Request, index: int, shards: int) -> Request:
    return {**request, "shard": {"index": index, "of": shards}}


def megabytes_for_task(worker_bytes: int | None, tasks: int, named: str | None) -> int:
    """One task's part of a worker's memory for searches, or of the cap that BOARDSIFT_MEMORY names."""
    if named:
        return max(int(named) // tasks, 1)
    # The worker itself, the rows and the archives need the rest.
    usable = (worker_bytes or MEMORY_LIMIT) * 3 // 4 >> 20
    return max(min(usable // tasks, USUAL_MEGABYTES), 1)


def run_shard(words: list[str], home: str) -> tuple[bytes, int, str]:
    """Run on a worker. Return the results folder as an archive, the exit code and the messages."""
    worker = get_worker()
    key = worker.get_current_task()
    megabytes = megabytes_for_task(
        worker.memory_manager.memory_limit, worker.state.nthreads, os.environ.get(MEMORY_VARIABLE)
    )

    def is_wanted() -> bool:
        # Dask cannot stop a task. It marks it, once no client waits for it any more.
        task = worker.state.tasks.get(key)
        is_open = worker.status not in (Status.closing, Status.closed)
        return is_open and task is not None and task.state != "cancelled"

    with (
        tempfile.TemporaryDirectory(prefix="boardsift-") as folder,
        tempfile.TemporaryFile() as log,
    ):
        with subprocess.Popen(
            [sys.executable, "-I", "-c", LIFELINE, *words, "--out", folder],
            # Relative paths must mean what they do to the driver.
            cwd=home if os.path.isdir(home) else folder,
            env={**os.environ, MEMORY_VARIABLE: str(megabytes)},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=log,
        ) as child:
            while child.poll() is None and is_wanted():
                time.sleep(0.05)
        log.seek(0)
        messages = log.read().decode(errors="replace")
        if child.returncode not in (0, 1, 2):
            # Only an exception is retried, and exit code 2 would come again.
            raise RuntimeError(f"a shard ended with exit code {child.returncode}")
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1) as tar:
            tar.add(folder, arcname=".")
    return archive.getvalue(), child.returncode, messages


def describe(binary: str, command: list[str]) -> dict[str, Request]:
    """The command's requests, by their folders under `--out`. A survey of no one game has two."""
    with tempfile.TemporaryDirectory() as name:
        ask([binary, command[0], "--shard", EMPTY_SHARD, "--out", name, *command[1:]])
        folders = sorted(path.parent for path in Path(name).rglob("run.json"))
        found = zip(folders, requests_in(binary, folders), strict=True)
        return {str(folder.relative_to(name)): {**it, "shard": None} for folder, it in found}


def check_folders(args: argparse.Namespace, request: Request, out: Path, work: Path) -> None:
    """Refuse results, whole or in shards, of any other run or input."""
    is_ours = (out / "run.json").exists() and requests_in(args.binary, [out]) == [request]
    if not is_ours and any((out / name).exists() for name in RESULTS):
        raise JobError(f"{out} holds other results; choose another --out")
    folders = [folder for folder in work.glob("*") if folder.name.isdecimal()]
    wanted = [shard_of(request, int(folder.name), args.shards) for folder in folders]
    if requests_in(args.binary, folders) != wanted:
        raise JobError(
            f"{work} holds shards of other options or input; delete it or choose another --out"
        )


def keep_shard(binary: str, shard: Request, done: tuple[bytes, int, str], folder: Path) -> None:
    """Unpack a shard. Its folder appears only when it is whole, and of the right input."""
    archive, code, messages = done
    if code == 2:
        raise JobError(f"shard {folder.name}: {messages.strip()}")
    draft = folder.with_name(".unpacking")
    shutil.rmtree(draft, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(draft, filter="data")
    if requests_in(binary, [draft]) != [shard]:
        raise JobError(f"shard {folder.name}: its worker read other input than there is here")
    if code == 1:
        (draft / ".finding").touch()
    draft.rename(folder)


def connect(scheduler: str | None) -> Client:
    """Use the cluster at this address, or start one on loopback."""
    if scheduler:
        return Client(scheduler)
    return Client(host="127.0.0.1", dashboard_address=None, threads_per_worker=1)


def run_missing(args: argparse.Namespace, runs: dict[str, Request], work: Path) -> None:
    """Run the shards that are not in `work` yet."""
    shards = [(name, index) for name in runs for index in range(1, args.shards + 1)]
    missing = [(name, index) for name, index in shards if not (work / name / str(index)).exists()]
    done = len(shards) - len(missing)
    print(f"{done} of {len(shards)} shards done", file=sys.stderr)
    if not missing:
        return
    threads = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    # Dask counts a task as one core.
    threads.add_argument("--threads", default="1")
    flags = ["--threads", threads.parse_known_args(args.command)[0].threads]
    with connect(args.scheduler) as client:
        tasks = {}
        for name, index in missing:
            words = [args.binary, "request", "run", "--shard", f"{index}/{args.shards}", *flags]
            words.append(json.dumps(runs[name]))
            future = client.submit(run_shard, words, os.getcwd(), pure=False, retries=RETRIES)
            tasks[future] = name, index
        for future in as_completed(list(tasks)):
            result, (name, index) = future.result(), tasks.pop(future)
            shard, (_, code, messages) = shard_of(runs[name], index, args.shards), result
            keep_shard(args.binary, shard, result, work / name / str(index))
            future.release()
            done += 1
            print(f"{messages if code else ''}{done} of {len(shards)} shards done", file=sys.stderr)


def join(binary: str, work: Path, out: Path) -> int:
    """Write one run's folder, and return the exit code of the plain run."""
    # A run that is there has been checked to be this one. Any other file is the user's.
    force = ["--force"] if (out / "run.json").exists() else []
    words = [binary, "report", str(work), *force, "--out", str(out)]
    code = subprocess.run(words, check=False).returncode
    return code if code in (1, 130) else 2 if code else int(any(work.glob("[0-9]*/.finding")))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--out", type=Path, required=True, help="the results folder to write")
    parser.add_argument("--shards", type=int, default=64, help="the number of tasks (default: 64)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="default: start a local cluster")
    parser.add_argument("--binary", default="boardsift", help="its path, here and on every worker")
    parser.add_argument("command", nargs="+", help="after --: survey or solve, and its options")
    args = parser.parse_args()
    if args.shards < 1 or args.command[0] not in ("survey", "solve"):
        parser.error("give at least one shard, and a survey or solve command after --")
    if any(word.split("=")[0] in OWN_FLAGS for word in args.command):
        parser.error(f"leave {', '.join(OWN_FLAGS)} out of the command; this program sets them")
    if not shutil.which(args.binary):
        parser.error(f"cannot find {args.binary}; install it, or pass --binary")
    return args


def main() -> int:
    args = parse_arguments()
    work = Path(f"{args.out.resolve()}.shards")
    # Dask would log a traceback for each try to reach a lost scheduler. Its loggers have
    # levels of their own, so a level on their parent would not stop that.
    logging.disable(logging.ERROR)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        runs = describe(args.binary, args.command)
        for name, run in runs.items():
            check_folders(args, run, args.out / name, work / name)
        run_missing(args, runs, work)
        for name, run in runs.items():
            check_folders(args, run, args.out / name, work / name)
        return max(join(args.binary, work / name, args.out / name) for name in runs)
    except KeyboardInterrupt:
        print("Interrupted. Run it again to go on.", file=sys.stderr)
        return 130
    except JobError as error:
        print(f"error: {error}", file=sys.stderr)
    # Dask has many ways to say that the cluster is gone, and none may pass for a finding.
    except Exception as error:  # noqa: BLE001
        print(f"error: {error!r}; finished shards are kept for the next try", file=sys.stderr)
    return 2


if __name__ == "__main__":
    sys.exit(main())
