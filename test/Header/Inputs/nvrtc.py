"""usage: nvrtc.py CUDA INCLUDE SOURCE. Prints the PTX that NVRTC makes of a source."""

import ctypes
import sys
from pathlib import Path

cuda, include, source = map(Path, sys.argv[1:])
nvrtc = ctypes.CDLL(str(cuda / "lib" / "libnvrtc.so"))
program = ctypes.c_void_p()
nvrtc.nvrtcCreateProgram(
    ctypes.byref(program), source.read_bytes(), None, 0, None, None
)
flags = ["-arch=compute_90", f"-I{include}", f"-I{cuda}/targets/x86_64-linux/include"]
options = (ctypes.c_char_p * len(flags))(*map(str.encode, flags))
failed = nvrtc.nvrtcCompileProgram(program, len(flags), options)

part, size = "ProgramLog" if failed else "PTX", ctypes.c_size_t()
getattr(nvrtc, f"nvrtcGet{part}Size")(program, ctypes.byref(size))
text = ctypes.create_string_buffer(size.value)
getattr(nvrtc, f"nvrtcGet{part}")(program, text)
if failed:
    sys.exit(text.value.decode())
print(text.value.decode())
