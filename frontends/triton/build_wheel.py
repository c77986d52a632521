"""The build backend that pip calls.

It needs no download, and works in a read-only folder, such as the toolchain's.
"""

import base64
import hashlib
from pathlib import Path
from zipfile import ZipFile

from xwave_triton import VERSION

_NAME = f"xwave_triton-{VERSION}"
# Triton is not required, as it comes under several names: PyTorch has one for ROCm.
_METADATA = f"""\
Metadata-Version: 2.4
Name: xwave-triton
Version: {VERSION}
Summary: Makes Triton generate its code through xwave's opt and llc
License-Expression: Apache-2.0 WITH LLVM-exception
Requires-Python: >=3.10
"""
_WHEEL = """\
Wheel-Version: 1.0
Generator: xwave
Root-Is-Purelib: true
Tag: py3-none-any
"""


def _record(name: str, contents: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(contents).digest())
    return f"{name},sha256={digest.decode().rstrip('=')},{len(contents)}\n"


def build_wheel(
    wheel_directory: str,
    config_settings: object = None,
    metadata_directory: str | None = None,
) -> str:
    sources = [Path("xwave_triton.pth"), *sorted(Path("xwave_triton").glob("*.py"))]
    files = {source.as_posix(): source.read_bytes() for source in sources}
    files[f"{_NAME}.dist-info/METADATA"] = _METADATA.encode()
    files[f"{_NAME}.dist-info/WHEEL"] = _WHEEL.encode()
    index = f"{_NAME}.dist-info/RECORD"
    records = [_record(name, contents) for name, contents in files.items()]
    files[index] = "".join([*records, f"{index},,\n"]).encode()
    wheel = Path(wheel_directory, f"{_NAME}-py3-none-any.whl")
    with ZipFile(wheel, "w") as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return wheel.name
