#!/usr/bin/env bash
# Usage: amd_occupancy.sh ASSAY CLANG
#
# Compares occupancy with the waves that clang reports, for kernels of many register counts.
set -euo pipefail
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT

for registers in 1 23 24 40 63 64 72 84 96 100 127 128 168 200 255; do
  echo "kernel void k$registers() { __asm volatile(\"\" ::: \"v$registers\"); }"
done >"$work_directory/kernels.cl"
echo 'kernel void scalars() { __asm volatile("" ::: "s99"); }' >>"$work_directory/kernels.cl"

for target in gfx803 gfx906 gfx908 gfx90a gfx942 gfx1030 gfx1100 gfx1101 gfx1102 gfx1103 gfx1151 gfx1200; do
  # k1, which comes first, reaches the hardware's maximum wave count.
  "$2" -xcl -cl-no-stdinc -O2 -nogpulib -target amdgcn-amd-amdhsa "-mcpu=$target" -c "$work_directory/kernels.cl" \
    -o "$work_directory/kernels.o" -Rpass-analysis=kernel-resource-usage 2>&1 | awk '
    /Function Name:/ { name = $(NF - 1) }
    /Occupancy/ { if (!max_waves) max_waves = $(NF - 1); print name, $(NF - 1) / max_waves }' | sort >"$work_directory/clang"
  [[ -s $work_directory/clang ]]
  "$1" scan --format csv "$work_directory/kernels.o" | awk -F, '
    NR == 1 { for (i = 1; i <= NF; i++) if ($i == "occupancy") column = i; next }
    { print $1, $column + 0 }' | sort | diff "$work_directory/clang" - || { echo "for $target" && exit 1; }
done
