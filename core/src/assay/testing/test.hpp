#pragma once

/// The test API without the matchers, because GoogleMock is slow to compile.
/// assay_add_tests() compiles each source once for each backend, with TEST_CATEGORY set to a name
/// such as `cuda` and TEST_EXECSPACE to a type such as `Kokkos::Cuda`.

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>

#include <assay/testing/expect.hpp>
#include <assay/testing/point.hpp>
