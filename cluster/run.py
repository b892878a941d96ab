"""Spread one `boardsift survey` or `solve` over a Dask cluster, one shard to a task.

The joined folder is byte for byte what the plain run gives. Run it again to go on after a stop.

    python cluster/run.py --shards 64 --out big -- survey llk --preset onet --count 1e7 --seed 1
"""

import argparse
import io
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from distributed import Client, KilledWorker, as_completed

RETRIES = 3
OWN_FLAGS = ("--out", "--shard", "--resume", "--force")


class ShardError(Exception):
    """boardsift could not do a shard's job."""


def run_shard(binary: str, command: list[str], shard: str) -> tuple[bytes, int, str]:
    """Run on a worker. Return the results folder as an archive, the exit code and the messages."""
    has_threads = any(word.startswith("--threads") for word in command)
    # Dask counts a task as one core.
    flags = ["--shard", shard] + ([] if has_threads else ["--threads", "1"])
    with tempfile.TemporaryDirectory(prefix="boardsift-") as folder:
        words = [binary, command[0], *flags, "--out", folder, *command[1:]]
        run = subprocess.run(words, capture_output=True, text=True, errors="replace", check=False)
        if run.returncode not in (0, 1):
            raise ShardError(f"shard {shard}: {run.stderr.strip() or f'exit {run.returncode}'}")
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz", compresslevel=1) as tar:
            tar.add(folder, arcname=".")
    return archive.getvalue(), run.returncode, run.stderr


def keep_shard(archive: bytes, has_finding: bool, folder: Path) -> None:
    """Unpack a shard. Its folder appears only when it is whole."""
    draft = folder.with_name(".unpacking")
    shutil.rmtree(draft, ignore_errors=True)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(draft, filter="data")
    if has_finding:
        (draft / ".finding").touch()
    draft.rename(folder)


def claim(work: Path, command: list[str], shards: int) -> None:
    """Make the folder of shards, or check that the one there belongs to this job."""
    job, record = {"command": command, "shards": shards}, work / "job.json"
    if any(work.glob("[0-9]*")) and (earlier := json.loads(record.read_text())) != job:
        raise ShardError(f"{work} holds the shards of {earlier}; delete it or choose another --out")
    work.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(job))


def connect(scheduler: str | None) -> Client:
    """Use the cluster at this address, or start one on loopback."""
    if scheduler:
        return Client(scheduler)
    return Client(host="127.0.0.1", dashboard_address=None, threads_per_worker=1)


def run_missing(args: argparse.Namespace, work: Path) -> None:
    """Run the shards that are not in `work` yet."""
    missing = [index for index in range(1, args.shards + 1) if not (work / str(index)).exists()]
    done = args.shards - len(missing)
    print(f"{done} of {args.shards} shards done", file=sys.stderr)
    if not missing:
        return
    with connect(args.scheduler) as client:
        indices = {
            client.submit(
                run_shard,
                args.binary,
                args.command,
                f"{index}/{args.shards}",
                pure=False,
                retries=RETRIES,
            ): index
            for index in missing
        }
        for future in as_completed(list(indices)):
            archive, code, messages = future.result()
            keep_shard(archive, code == 1, work / str(indices.pop(future)))
            future.release()
            done += 1
            print(f"{messages if code else ''}{done} of {args.shards} shards done", file=sys.stderr)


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
    try:
        if (args.out / "run.json").exists() and not work.exists():
            raise ShardError(f"{args.out} already holds results; choose another --out")
        claim(work, args.command, args.shards)
        run_missing(args, work)
    except (ShardError, KilledWorker, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("Interrupted. Run it again to go on.", file=sys.stderr)
        return 130
    folders = [work / str(index) for index in range(1, args.shards + 1)]
    report = [args.binary, "report", *folders, "--force", "--out", args.out]
    code = subprocess.run(report, check=False).returncode
    return code or int(any((folder / ".finding").exists() for folder in folders))


if __name__ == "__main__":
    sys.exit(main())
