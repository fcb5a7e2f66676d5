#!/usr/bin/env bash
# Usage: formats.sh nvidia|amd|intel ASSAY COMPILER [FLAG...]
#
# Compiles the same kernels into each container format of a compiler, and checks what assay reads.
set -euo pipefail
vendor=$1 assay=$2
compiler=("${@:3}")
source_directory=$(cd "$(dirname "$0")" && pwd)
work_directory=$(mktemp -d)
trap 'rm -rf "$work_directory"' EXIT
cd "$work_directory"

# print_rows FILE KEY...: prints the CSV columns KEY..., one line for each kernel.
print_rows() {
  "$assay" scan --format csv "$1" | awk -F, -v keys="${*:2}" '
    NR == 1 { for (i = 1; i <= NF; i++) column[$i] = i; count = split(keys, key, " "); next }
    { for (k = 1; k <= count; k++) printf "%s%s", $column[key[k]], k < count ? "," : "\n" }'
}

# expect_rows FILE "KEY..." ROW...
expect_rows() {
  # shellcheck disable=SC2086 # a list of keys
  diff <(printf '%s\n' "${@:3}") <(print_rows "$1" $2) || { echo "in $1" >&2 && exit 1; }
}

expect_same_metrics() {
  local keys="name target registers private_bytes spills code_bytes" expected file
  # shellcheck disable=SC2086 # a list of keys
  mapfile -t expected < <(print_rows "$1" $keys)
  for file in "${@:2}"; do expect_rows "$file" "$keys" "${expected[@]}"; done
}

expect_unbounded_stacks() {
  expect_rows "$1" "name private_bytes" allocates, calls_directly,0 calls_indirectly, recurses,
}

test_nvidia_formats() {
  local nvcc=("${compiler[@]}" -arch=sm_90) mode
  "${nvcc[@]}" -ptx "$source_directory/plain.cu" -o plain.ptx
  "${nvcc[@]}" -cubin plain.ptx -o plain.cubin
  expect_rows plain.cubin "name spills static_shared_bytes launch_bound_threads" \
    calls,true,0, local_array,false,0, shared_array,false,2048,256
  for mode in none speed size; do # plain, LZ4 and zstd
    "${nvcc[@]}" -fatbin plain.ptx -Xfatbin "-compress-all,-compress-mode=$mode" -o "$mode.fatbin"
  done
  if cmp -s none.fatbin speed.fatbin || cmp -s speed.fatbin size.fatbin; then exit 1; fi
  "${nvcc[@]}" -Xcompiler -fPIC -c "$source_directory/plain.cu" -o plain.o
  ar rc a-long-name.a plain.ptx plain.o && ar d a-long-name.a plain.ptx
  "${nvcc[@]}" -shared -cudart none plain.o -o plain.so
  expect_same_metrics plain.cubin {none,speed,size}.fatbin plain.o a-long-name.a plain.so

  "${compiler[@]}" -arch=compute_90 -code=compute_90 -fatbin plain.ptx -o ptx.fatbin
  for file in plain.ptx ptx.fatbin; do
    expect_rows "$file" "name target code registers" {calls,local_array,shared_array},compute_90,ptx,
  done
  "${nvcc[@]}" -rdc=true -c "$source_directory/plain.cu" -o rdc.o
  "${nvcc[@]}" -dlink rdc.o -o linked.o
  expect_rows rdc.o "name code" calls,relocatable local_array,machine shared_array,machine
  expect_rows linked.o "name code spills static_shared_bytes" \
    calls,machine,true,0 local_array,machine,false,0 shared_array,machine,false,2048
  "${nvcc[@]}" -G -cubin "$source_directory/plain.cu" -o debug.cubin # marks no spill, so unknown
  expect_rows debug.cubin "name spills" calls, local_array, shared_array,false
  "${nvcc[@]}" -ewp -c "$source_directory/plain.cu" -o ewp.o
  expect_same_metrics plain.cubin ewp.o
  expect_rows ewp.o static_shared_bytes 0 0 2048

  "${nvcc[@]}" -Xcompiler -flto -c "$source_directory/plain.cu" -o lto.o
  expect_rows lto.o code unread
  ar rcT thin.a plain.o
  expect_same_metrics plain.o thin.a
  ld -r --allow-multiple-definition plain.o rdc.o -o partial.o # nvlink has not seen rdc.o
  print_rows partial.o name code | grep -qx calls,relocatable

  local architecture
  for architecture in 80 90 120; do # each encodes calls or stack updates differently
    "${compiler[@]}" "-arch=sm_$architecture" -w -cubin "$source_directory/stacks.cu" -o stacks.cubin
    expect_unbounded_stacks stacks.cubin
  done
  "${nvcc[@]}" -w -rdc=true -c "$source_directory/stacks.cu" -o stacks.o
  "${nvcc[@]}" -w -dlink stacks.o -o linked_stacks.o
  expect_unbounded_stacks linked_stacks.o
}

test_amd_formats() {
  local hip=("${compiler[@]}" -xhip -O2 --offload-arch=gfx90a -fPIC -c "$source_directory/plain.cu")
  "${hip[@]}" -o plain.o
  # The spills of a callee are not in its kernel's count.
  expect_rows plain.o "name spills static_shared_bytes launch_bound_threads" \
    calls,,0,1024 local_array,false,0,1024 shared_array,false,2048,256
  "${hip[@]}" --offload-compress -o compressed.o
  grep -q CCOB compressed.o
  "${hip[@]}" --cuda-device-only --no-gpu-bundle-output -o plain.hsaco
  "${compiler[0]}" -shared -Wl,--allow-multiple-definition compressed.o plain.o -o both.so
  expect_same_metrics plain.o compressed.o plain.hsaco both.so
  expect_rows both.so copies 2 2 2
  "${compiler[@]}" -xhip -O2 --offload-arch=gfx90a -c "$source_directory/stacks.cu" -o stacks.o
  expect_unbounded_stacks stacks.o
  "${hip[@]}" -fgpu-rdc -o rdc.o
  "${hip[@]}" -fgpu-rdc --offload-new-driver -o packaged.o
  for file in rdc.o packaged.o; do
    "$assay" scan "$file" | grep -q '^gfx90a .* bitcode '
  done
}

test_intel_formats() {
  local sycl=("${compiler[@]}" -fsycl -fPIC "$source_directory/plain_sycl.cpp")
  "${sycl[@]}" -c -o plain.o
  "$assay" scan plain.o | grep -q '^spir64 .* bitcode '
  "${compiler[@]}" -fsycl -shared plain.o -o spirv.so
  expect_rows spirv.so "name target code registers" Fill,spir64,spirv,
  "${sycl[@]}" -shared -fsycl-targets=spir64_gen -Xsycl-target-backend "-device pvc,dg1" -o two.so
  expect_rows two.so "name target spills" Fill,dg1,false Fill,pvc,false
}

case $vendor in
nvidia) test_nvidia_formats ;;
amd) test_amd_formats ;;
intel) test_intel_formats ;;
*) exit 2 ;;
esac
