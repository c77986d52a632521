#!/usr/bin/env bash
# usage: use-toolchain.sh PREFIX
# Check that a toolchain stands alone, then build its example and execute that.
set -euo pipefail
prefix=$(realpath -- "$1")
work=$prefix.work
triton_user=$(realpath -- "$(dirname -- "$0")/../../Triton/Inputs/compile.py")

fail() {
  echo "error: $*" >&2
  exit 1
}

while IFS= read -r -d '' link; do
  [[ $(realpath -- "$link") == "$prefix"/* ]] || fail "$link leaves the toolchain"
done < <(find "$prefix" -type l -print0)

for program in "$prefix"/bin/* "$prefix"/lib/*.so*; do
  if ldd "$program" | grep -E 'LLVM|MLIR|clang|not found' | grep -vF "=> $prefix/"; then
    fail "$program loads a library from outside the toolchain"
  fi
done
[[ $("$prefix/bin/clang" -print-resource-dir) == "$prefix"/* ]] ||
  fail "clang takes its headers from outside the toolchain"

cmake -S "$prefix/share/xwave/examples/header" -B "$work" -DCMAKE_PREFIX_PATH="$prefix"
cmake --build "$work"
cd "$work"
grep -q redux.sync rows.ptx
spirv-val rows.spv

# 1 + 2 + ... + n is n (n + 1) / 2.
python3 - <<'END'
from array import array
from pathlib import Path

Path("numbers").write_bytes(array("I", range(1, 513)))
Path("sums").write_bytes(bytes(4 * 512))
Path("wanted").write_bytes(array("I", (n * (n + 1) // 2 for n in range(1, 513))))
END
"$prefix/bin/xwave-run" rows.hsaco prefix_sum_512_128 128 numbers sums
cmp sums wanted

"$prefix/bin/mlir-opt" --load-dialect-plugin="$prefix/lib/libXWaveMLIR.so" \
  --show-dialects | grep -w xwave

"$XWAVE_CACHE/tools/bin/python3" -m venv --system-site-packages --without-pip venv
venv/bin/python -m pip install --quiet --no-index "$prefix/share/xwave/triton"
XWAVE_TRITON=$prefix TRITON_CACHE_DIR=$work/cache venv/bin/python "$triton_user" |
  grep -F '"redux": true'
