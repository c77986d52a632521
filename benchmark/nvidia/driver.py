"""The little of the CUDA driver that the benchmark needs."""

import ctypes
from collections.abc import Sequence
from ctypes import (
    byref,
    c_char_p,
    c_float,
    c_int,
    c_size_t,
    c_uint32,
    c_uint64,
    c_void_p,
)
from pathlib import Path

# From cuda.h.
_MULTIPROCESSOR_COUNT = 16


class DriverError(Exception):
    """A call of the driver failed."""


class Device:
    """The first GPU."""

    def __init__(self) -> None:
        self._library = ctypes.CDLL("libcuda.so.1")
        device, context, count = c_int(), c_void_p(), c_int()
        name = ctypes.create_string_buffer(256)
        self._call("cuInit", 0)
        self._call("cuDeviceGet", byref(device), 0)
        self._call("cuDeviceGetName", name, len(name), device)
        self._call("cuDeviceGetAttribute", byref(count), _MULTIPROCESSOR_COUNT, device)
        self._call("cuDevicePrimaryCtxRetain", byref(context), device)
        self._call("cuCtxSetCurrent", context)
        self.name = name.value.decode()
        self.multiprocessors = count.value
        self._start, self._stop = c_void_p(), c_void_p()
        for event in (self._start, self._stop):
            self._call("cuEventCreate", byref(event), 0)

    def _call(self, function: str, *arguments: object) -> None:
        if status := self._library[function](*arguments):
            text = c_char_p()
            self._library.cuGetErrorString(status, byref(text))
            raise DriverError(f"{function}: {(text.value or b'').decode() or status}")

    def load(self, cubin: Path) -> c_void_p:
        module = c_void_p()
        self._call("cuModuleLoad", byref(module), bytes(cubin))
        return module

    def kernel(self, module: c_void_p, name: str) -> c_void_p:
        kernel = c_void_p()
        self._call("cuModuleGetFunction", byref(kernel), module, name.encode())
        return kernel

    def allocate(self, size: int) -> c_uint64:
        address = c_uint64()
        self._call("cuMemAlloc_v2", byref(address), c_size_t(size))
        return address

    def fill(self, address: c_uint64, byte: int, size: int) -> None:
        self._call("cuMemsetD8_v2", address, byte, c_size_t(size))

    def write(self, address: c_uint64, contents: bytes) -> None:
        self._call("cuMemcpyHtoD_v2", address, contents, c_size_t(len(contents)))

    def read(self, address: c_uint64, size: int) -> bytes:
        contents = ctypes.create_string_buffer(size)
        self._call("cuMemcpyDtoH_v2", contents, address, c_size_t(size))
        return contents.raw

    def time(
        self,
        kernel: c_void_p,
        blocks: int,
        threads: int,
        arguments: Sequence[c_uint32 | c_uint64],
    ) -> float:
        """Runs a kernel, and returns the seconds that it took."""
        pointers = (c_void_p * len(arguments))(*map(ctypes.addressof, arguments))
        shape = (blocks, 1, 1, threads, 1, 1)
        milliseconds = c_float()
        self._call("cuEventRecord", self._start, None)
        self._call("cuLaunchKernel", kernel, *shape, 0, None, pointers, None)
        self._call("cuEventRecord", self._stop, None)
        self._call("cuEventSynchronize", self._stop)
        self._call("cuEventElapsedTime", byref(milliseconds), self._start, self._stop)
        return milliseconds.value / 1000
