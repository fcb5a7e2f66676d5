# shellcheck shell=bash
# Configures and builds Assay, and installs missing dependencies.
# shellcheck disable=SC2154 # root is set by common.sh

# Prints the number of cores, limited by the available memory: a device compiler takes up to 1.5 GB.
get_build_job_count() {
  awk -v cores="$(nproc)" '/^MemAvailable/ { n = int($2 / 1500000); print (n < 1 ? 1 : n < cores ? n : cores) }' /proc/meminfo
}

# Prints a checksum that changes whenever Kokkos is reinstalled, which the build tool can miss.
compute_kokkos_checksum() {
  [[ -d ${Kokkos_ROOT:-} ]] || return 0
  find "$Kokkos_ROOT/" -type f \( -iname '*kokkos*' -o -path '*/desul/*' -o -path '*/mdspan/*' \
    -o -path '*/experimental/__p*' \) -printf '%P %s %T@ %C@\n' 2>/dev/null | sort | cksum | cut -d' ' -f1 || true
}

# run_cmake SOURCE_DIRECTORY BUILD_DIRECTORY CMAKE_ARGUMENT...: prefers Ninja for a new build directory.
run_cmake() {
  local generator=()
  if [[ ! -f $2/CMakeCache.txt && ! ${CMAKE_GENERATOR:-} ]] && has_command ninja; then generator=(-G Ninja); fi
  cmake -S "$1" -B "$2" "${generator[@]}" "${@:3}"
}

# print_cmake_errors LOG_FILE
print_cmake_errors() { sed -n '/Error/,$p' "$1" >&2; }

# has_configure_status BUILD_DIRECTORY KEYS: whether the last configure_assay reported one of KEYS,
# which are separated by `|`. cmake/AssayStatus.cmake lists the keys.
has_configure_status() { grep -Eq "^($2) " "$1/configure.status"; }

# require_own_build_directory DIRECTORY: exits if configuring would replace files that are not Assay's.
require_own_build_directory() {
  local name
  if [[ -f $1/CMakeCache.txt ]]; then
    ! grep -q '^CMAKE_PROJECT_NAME:' "$1/CMakeCache.txt" ||
      grep -qx 'CMAKE_PROJECT_NAME:STATIC=Assay' "$1/CMakeCache.txt" ||
      exit_with_error "$1 is another project's build directory"
    return 0
  fi
  [[ ! -f $1/identity.txt || $(head -n 1 "$1/identity.txt") != "$root" ]] || return 0
  for name in identity.txt configure.{log,status} Makefile build.ninja CMakeLists.txt; do
    [[ ! -e $1/$name ]] || exit_with_error "$1/$name was not written by Assay; use another --build-dir"
  done
}

# configure_assay BUILD_DIRECTORY CMAKE_ARGUMENT...: configures the whole suite and no self-tests,
# unless the arguments override that. On failure, prints the errors and returns 1.
configure_assay() {
  local directory=$1 log_file=$1/configure.log status_file=$1/configure.status identity checksum
  shift
  if [[ ${Kokkos_ROOT:-} ]]; then
    Kokkos_ROOT=$(realpath -ms "$Kokkos_ROOT")
    export Kokkos_ROOT
  fi
  checksum=$(compute_kokkos_checksum)
  identity=$(printf '%s\n' "$root" "${Kokkos_ROOT:-}" "${CXX:-}" "${CXXFLAGS:-}" "$checksum")
  require_own_build_directory "$directory"
  mkdir -p "$directory"
  if [[ -f $directory/CMakeCache.txt && $(cat "$directory/identity.txt" 2>/dev/null) != "$identity" ]]; then
    log_message "$directory was built for another Kokkos or compiler; rebuilding what depends on them"
    rm -rf "$directory/CMakeCache.txt" "$directory/CMakeFiles"
  fi
  printf '%s\n' "$identity" >"$directory/identity.txt"

  # Nothing is installed, and no network is needed, unless the configure step fails.
  local tried_libraries='' tried_kokkos=''
  until : >"$status_file" && ASSAY_STATUS_FILE=$status_file run_cmake "$root" "$directory" --preset host \
    "-DASSAY_KOKKOS_CHECKSUM=$checksum" -DASSAY_{BACKENDS,CASE,SUITE_SOURCES}= \
    -DASSAY_{SELF_TESTS,CROSS_COMPILE,WERROR}=OFF "$@" >"$log_file" 2>&1; do
    if [[ ! ${Kokkos_ROOT:-}$tried_kokkos ]] && has_configure_status "$directory" missing_kokkos; then
      tried_kokkos=yes
      "$root/ci/install-kokkos" || return 1
      continue
    elif [[ ! $tried_libraries ]] &&
      ! has_configure_status "$directory" 'missing_kokkos|unusable_kokkos|invalid_selection'; then
      tried_libraries=yes
      "$root/ci/install-libraries" && continue
    fi
    print_cmake_errors "$log_file"
    log_message "configuring failed; the full log is $log_file"
    return 1
  done
  sed -En 's/^(found_kokkos|missing_command) /assay: /p' "$status_file" >&2
  sed -n '/^CMake Warning/,/^$/p' "$log_file" >&2
}

# build_targets BUILD_DIRECTORY [TARGET...]: builds all targets if none is named.
build_targets() {
  cmake --build "$1" ${2:+--target "${@:2}"} --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(get_build_job_count)}" && return
  log_message "the build failed"
  return 1
}
