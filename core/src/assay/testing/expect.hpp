#pragma once

#include <cstddef>
#include <limits>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

/// Exact comparisons whose failures name the first mismatch and its expected and actual values.
namespace assay::harness {

/// As a default argument, the location of the call.
struct SourceLocation {
  explicit SourceLocation(const char* file_name = __builtin_FILE(),
                          int line_number = __builtin_LINE())
      : file(file_name), line(line_number) {}
  const char* file;
  int line;
};

/// Records a non-fatal GoogleTest failure at `location`.
void add_failure(const SourceLocation& location, const std::string& message);

template <class T>
std::string format_value(const T& value) {
  std::ostringstream out;
  out.precision(std::numeric_limits<double>::max_digits10);
  if constexpr (std::is_arithmetic_v<T>) {
    out << +value;
  } else {
    out << value;
  }
  return out.str();
}

/// Fails with "<label>: expected <expected>, actual <actual>" unless the values are equal.
template <class T>
void expect_value(const std::string& label, const std::type_identity_t<T>& expected,
                  const T& actual, SourceLocation location = SourceLocation()) {
  if (!(expected == actual))
    add_failure(location, label + ": expected " + format_value(expected) + ", actual " +
                              format_value(actual));
}

/// Compares `actual[i]` with `expected(i)` for every i. An empty array fails.
template <class T, class Reference>
void expect_each(const std::string& label, const Reference& expected, const std::vector<T>& actual,
                 SourceLocation location = SourceLocation()) {
  if (actual.empty()) return add_failure(location, label + ": nothing to compare");
  std::size_t mismatch_count = 0;
  std::size_t first_index = 0;
  for (std::size_t i = actual.size(); i-- > 0;) {
    if (T(expected(i)) == actual[i]) continue;
    ++mismatch_count;
    first_index = i;
  }
  if (mismatch_count == 0) return;
  expect_value(label + ": " + std::to_string(mismatch_count) + " of " +
                   std::to_string(actual.size()) + " wrong, first element " +
                   std::to_string(first_index),
               T(expected(first_index)), actual[first_index], location);
}

/// Compares the lengths and the elements of two arrays. Empty arrays fail.
template <class T>
void expect_values(const std::string& label, const std::vector<T>& expected,
                   const std::vector<T>& actual, SourceLocation location = SourceLocation()) {
  if (expected.size() != actual.size())
    return expect_value(label + ": length", expected.size(), actual.size(), location);
  expect_each(label, [&](std::size_t i) { return expected[i]; }, actual, location);
}

}  // namespace assay::harness
