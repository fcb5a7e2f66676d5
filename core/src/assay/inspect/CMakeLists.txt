# A Kokkos has at most one device backend. Its directory and capture library are linked; without
# one, those of the host.
include("${PROJECT_SOURCE_DIR}/cmake/AssayBackends.cmake")
assay_get_backends(device_backends DEVICE)
set(selected_backend host)
foreach(backend IN LISTS device_backends)
  string(TOUPPER ${backend} BACKEND)
  if(Kokkos_ENABLE_${BACKEND})
    set(selected_backend ${backend})
    add_subdirectory(${backend})
    break()
  endif()
endforeach()
add_subdirectory(host)
add_subdirectory(runtime)

assay_add_library(inspect KOKKOS SOURCES observe.cpp
  PUBLIC_HEADERS ../assay.hpp adapter.hpp device.hpp dispatch.hpp inspect.hpp observe.hpp position.hpp results.hpp)
# The capture library comes first, so that its interposers precede the vendor's runtime on the link line.
target_link_libraries(assay_inspect
  INTERFACE $<LINK_ONLY:assay_capture_${selected_backend}>
  PUBLIC assay_inspect_${selected_backend} assay_inspect_host assay_runtime assay_tuning Kokkos::kokkos)
