include("$ENV{assay_root}/cmake/AssayDiscoverTests.cmake")
assay_discover_tests(assay-suite "$ENV{assay_program}" "$ENV{assay_results}" cmake)
