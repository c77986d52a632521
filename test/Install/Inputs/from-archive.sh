#!/usr/bin/env bash
# usage: from-archive.sh BUILD
# Unpack CPack's archive far from the checkout, in a path with a space, and use it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cpack --config "$1/CPackConfig.cmake" -B "$scratch/package"
cd "$scratch"
cmake -E tar xf package/xwave-*.tar.zst
rm -r package
mv xwave-* "my tools"
if grep -rlF "$(realpath -- "$1/..")/" "my tools/lib/cmake"; then
  echo "error: the package config names the checkout" >&2
  exit 1
fi
"$(dirname -- "$0")/use-toolchain.sh" "my tools"
