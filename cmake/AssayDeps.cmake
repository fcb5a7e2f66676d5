# ASSAY_DEPS: the directory into which ci/install-kokkos and ci/install-libraries unpack packages.
# tools/scripts/common.sh computes the same path.

get_filename_component(ASSAY_DEPS "${CMAKE_CURRENT_LIST_DIR}/../build/deps" ABSOLUTE)
if(NOT "$ENV{ASSAY_DEPS}" STREQUAL "")
  set(ASSAY_DEPS "$ENV{ASSAY_DEPS}")
elseif(NOT EXISTS "${CMAKE_CURRENT_LIST_DIR}/../ci/test") # an installed Assay may be read-only
  set(ASSAY_DEPS "$ENV{HOME}/.cache/assay/deps")
endif()
