#pragma once

// Included before a source of the suite to compile just the case whose ASSAY_ONLY_<name> is defined
// as `~, GTEST_TEST`. The others become templates that nothing uses, so their kernels cost nothing.

#include <gtest/gtest.h>

#define ASSAY_UNUSED_CASE(category, name) \
  template <class>                        \
  void unused_##name()
#define ASSAY_SECOND(first, second, ...) second
#define ASSAY_EXPAND_SECOND(...) ASSAY_SECOND(__VA_ARGS__)

#undef TEST
#define TEST(category, name) \
  ASSAY_EXPAND_SECOND(ASSAY_ONLY_##name, ASSAY_UNUSED_CASE, ~)(category, name)
