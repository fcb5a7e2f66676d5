# Installs the command, the package that find_package(Assay) loads, and the sources of the library
# and the suite. Those are compiled by the project that uses them, against its own Kokkos.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package "${CMAKE_INSTALL_DATADIR}/cmake/Assay")
set(sources "${CMAKE_INSTALL_DATADIR}/assay")

if(TARGET assay)
  install(TARGETS assay EXPORT AssayTargets)
  install(EXPORT AssayTargets NAMESPACE Assay:: DESTINATION "${package}")
  # The command finds its scripts in the build directory as it does in a prefix.
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/${sources}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/ci" "${PROJECT_BINARY_DIR}/${sources}/ci" SYMBOLIC)
endif()
write_basic_package_version_file(AssayConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/AssayConfig.cmake "${PROJECT_BINARY_DIR}/AssayConfigVersion.cmake" DESTINATION "${package}")

install(FILES CMakeLists.txt CMakePresets.json LICENSE README.md CHANGELOG.md CONTRIBUTING.md
        DESTINATION "${sources}")
install(DIRECTORY ci cmake core docs examples tools DESTINATION "${sources}" USE_SOURCE_PERMISSIONS
        PATTERN self_test EXCLUDE REGEX "/ci/(test|lint|install-toolchains)$" EXCLUDE)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME assay)
set(CPACK_PACKAGE_FILE_NAME "assay-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Tests Kokkos device backends and inspects their kernels")
set(CPACK_PACKAGE_DESCRIPTION "A conformance suite for CUDA, HIP, SYCL and the host backends of Kokkos,
and a command that reads, compares and traces GPU kernels.")
set(CPACK_PACKAGE_CONTACT "The Assay maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# The -dev packages depend on the command's shared libraries, whose package names vary by release.
file(STRINGS tools/scripts/packages.txt depends REGEX "^[^#]")
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
