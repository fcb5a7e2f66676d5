#pragma once

/// Assay's C++ interface. The matchers and the test harness come with Assay::testing.

#include <assay/inspect/inspect.hpp>
#include <assay/inspect/observe.hpp>
#include <assay/tuning/sweep.hpp>

#ifdef ASSAY_TESTING
#include <assay/testing/matchers.hpp>
#include <assay/testing/test.hpp>
#endif
