# The backend table. C++ reads it through assay/model/backend.hpp. To add a host backend, add a row.

include_guard(GLOBAL)

# A row has the name that case ids use, the execution space in namespace Kokkos, and the kind:
# `device`, `host` (one thread) or `threaded_host`.
set_property(GLOBAL PROPERTY assay.backend_table
  "cuda     Cuda               device"
  "hip      HIP                device"
  "sycl     SYCL               device"
  "serial   Serial             host"
  "openmp   OpenMP             threaded_host"
  "threads  Threads            threaded_host"
  "hpx      Experimental::HPX  threaded_host")

# assay_get_backends(<variable> [DEVICE | HOST | THREADED])
#
# Sets <variable> to the names of all backends, or of those of one kind. HOST includes THREADED.
function(assay_get_backends variable)
  if(NOT "${ARGN}" MATCHES "^(DEVICE|HOST|THREADED)?$")
    message(FATAL_ERROR "assay_get_backends: expected DEVICE, HOST or THREADED, actual \"${ARGN}\"")
  endif()
  string(TOLOWER "${ARGN}" kind)
  get_property(rows GLOBAL PROPERTY assay.backend_table)
  list(FILTER rows INCLUDE REGEX "${kind}[a-z_]*$")
  list(TRANSFORM rows REPLACE " .*" "")
  set(${variable} "${rows}" PARENT_SCOPE)
endfunction()

# assay_get_execution_space(<variable> <backend>)
#
# Sets <variable> to a type name such as Kokkos::Cuda, or to "" if the table has no such backend.
function(assay_get_execution_space variable backend)
  get_property(rows GLOBAL PROPERTY assay.backend_table)
  set(${variable} "" PARENT_SCOPE)
  if(";${rows}" MATCHES ";${backend} +([^ ]+)")
    set(${variable} "Kokkos::${CMAKE_MATCH_1}" PARENT_SCOPE)
  endif()
endfunction()

# assay_write_backend_rows(<file>): writes the table as initializers of assay::BackendInfo.
function(assay_write_backend_rows file)
  get_property(rows GLOBAL PROPERTY assay.backend_table)
  list(TRANSFORM rows REPLACE "([^ ]+) +([^ ]+) +([^ ]+)" "{\"\\1\", \"Kokkos::\\2\", BackendInfo::Kind::\\3},\n")
  list(JOIN rows "" text)
  file(CONFIGURE OUTPUT "${file}" CONTENT "@text@" @ONLY)
endfunction()
