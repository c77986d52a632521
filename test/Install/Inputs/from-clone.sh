#!/usr/bin/env bash
# usage: from-clone.sh CHECKOUT
# Build a clone of what is committed, install it, delete the clone, and use it.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

git clone --quiet "file://$1" "$scratch/clone"
"$scratch/clone/scripts/build"
cmake --install "$scratch/clone/build" --prefix "$scratch/my tools"
rm -rf "$scratch/clone"
"$(dirname -- "$0")/use-toolchain.sh" "$scratch/my tools"
