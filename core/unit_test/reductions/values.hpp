#pragma once

// Reduced values of chosen sizes and alignments.

#include <ostream>

#include "../common/shapes.hpp"

namespace {

template <class Word, int N, std::size_t Alignment = alignof(Word)>
struct alignas(Alignment) Words {
  Word word[N] = {};

  KOKKOS_FUNCTION Words& operator+=(const Words& other) {
    for (int k = 0; k < N; ++k) word[k] += other.word[k];
    return *this;
  }
  friend bool operator==(const Words& a, const Words& b) {
    return std::equal(a.word, a.word + N, b.word);
  }
  friend std::ostream& operator<<(std::ostream& out, const Words& value) {
    for (int k = 0; k < N; ++k) out << (k == 0 ? "(" : ", ") << +value.word[k];
    return out << ")";
  }
};

/// Adds a different integer to each word, so that sums are exact and swapped words are detected.
template <class Value>
struct AddWords {
  using value_type = Value;
  KOKKOS_FUNCTION void add_term(int64_t i, Value& sum) const {
    if constexpr (std::is_arithmetic_v<Value>) {
      sum += Value(1 + i % 7);
    } else {
      int k = 0;
      for (auto& word : sum.word) word += std::remove_reference_t<decltype(word)>(++k + i % 7);
    }
  }
};

/// Calls `check(name, AddWords<Value>())` for each size and alignment.
template <class Check>
void for_each_value_type(const Check& check) {
  using std::uint16_t;
  using std::uint8_t;
  check("1 byte", AddWords<uint8_t>());
  check("2 bytes", AddWords<uint16_t>());
  check("3 x 1 byte", AddWords<Words<uint8_t, 3>>());
  check("4 bytes", AddWords<float>());
  check("4 x 1 byte", AddWords<Words<uint8_t, 4>>());
  check("5 x 1 byte", AddWords<Words<uint8_t, 5>>());
  check("3 x 2 bytes", AddWords<Words<uint16_t, 3>>());
  check("8 bytes", AddWords<double>());
  check("3 x 4 bytes", AddWords<Words<int, 3>>());
  check("16 bytes aligned to 16", AddWords<Words<double, 2, 16>>());
  check("32 bytes aligned to 32", AddWords<Words<int64_t, 4, 32>>());
  check("33 x 4 bytes", AddWords<Words<int, 33>>());  // more words than a warp has threads
}

[[maybe_unused]] inline std::vector<int64_t> get_value_counts() {
  return sweep_of({1, 1000, 70001}, {0, 2, 31, 33, 255, 257, 1000003});
}

template <class Shape, class Body>
void expect_reduced_values(const Body& body) {
  for (const auto n : get_value_counts()) {
    typename Body::value_type sum{}, actual{};
    for (int64_t i = 0; i < n; ++i) body.add_term(i, sum);
    body.add_term(3, actual);  // the reduction must overwrite the initial value
    reduce_over<Shape>(n, body, actual);
    expect_value(text("n=", n, " sum"), sum, actual);
  }
}

template <class Shape>
void sweep_value_types() {
  for_each_value_type([]<class Body>(const char* name, const Body& body) {
    if constexpr (is_reduction_compilable<Shape, sizeof(typename Body::value_type)>) {
      point(name, [&] { expect_reduced_values<Shape>(body); });
    } else {
      point(name, [] { not_built(not_compilable_reason); });
    }
  });
}

}  // namespace
