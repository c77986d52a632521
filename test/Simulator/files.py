# RUN: %python %s %t
"""A buffer stays the same file, and is whole after a failure or a signal."""

import os
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

from simulator import Chip, compile_ir, expect

FOLDER = Path(sys.argv[1])
SOURCE = """
define amdgpu_kernel void @k(ptr addrspace(1) %first, ptr addrspace(1) %second) {
  store i8 1, ptr addrspace(1) %first
  store i8 1, ptr addrspace(1) %second
  ret void
}"""
COMMAND = ["xwave-run", "k.o", "k", "1", "first", "second"]
SMALL, LARGE = 16, 64 << 20

shutil.rmtree(FOLDER, ignore_errors=True)
FOLDER.mkdir()
os.chdir(FOLDER)
Path("k.o").write_bytes(compile_ir("llc", Chip("gfx900"), SOURCE))


def reset(size: int) -> None:
    Path("first").write_bytes(bytes(SMALL))
    Path("second").write_bytes(bytes(size))


def starts() -> list[int]:
    return [Path(name).read_bytes()[0] for name in ("first", "second")]


def fails_within(limit: int, value: int) -> str:
    done = subprocess.run(
        COMMAND,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(limit, (value, value)),
    )
    expect(done.returncode, 1, done.stderr)
    expect(starts(), [0, 0], "the buffers after a failure")
    return done.stderr


# The owner, the mode and the links all belong to the inode.
reset(SMALL)
os.link("first", "link")
inode = os.stat("first").st_ino
subprocess.run(COMMAND, check=True)
expect((os.stat("first").st_ino, Path("link").read_bytes()[0]), (inode, 1), "the link")

# The first buffer is written before the second turns out not to fit.
reset(LARGE)
said = fails_within(resource.RLIMIT_FSIZE, 4096)
expect("cannot write 'second': File too large" in said, True, said)

os.truncate("second", 1 << 30)
said = fails_within(resource.RLIMIT_AS, 1 << 30)
expect(said, "xwave-run: error: out of memory\n", "the message")

# The signal comes as soon as the first buffer has changed.
reset(LARGE)
with subprocess.Popen(COMMAND) as process:
    while process.poll() is None and not Path("first").read_bytes()[0]:
        time.sleep(0.001)
    process.send_signal(signal.SIGTERM)
expect(starts(), [1, 1], "the buffers after a signal")
expect(sorted(os.listdir()), ["first", "k.o", "link", "second"], "the files")
shutil.rmtree(FOLDER)
