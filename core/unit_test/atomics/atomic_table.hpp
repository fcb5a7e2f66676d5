#pragma once

// One type's row of the table of atomics: each operation without and with contention.

#include <array>
#include <limits>
#include <numeric>

#include "atomic_operations.hpp"

namespace {

template <class T>
struct AtomicResult {
  std::vector<T> cells;
  std::vector<T> returned;
};

/// Without `control`, operand i goes to cell i % cells.size().
template <class T>
AtomicResult<T> launch_atomics(Op op, Returns returns, const std::vector<T>& cells,
                               const std::vector<T>& operands, LostUpdateControl control = {}) {
  const int n = operands.size(), count = cells.size();
  const Buffer<T> device_cells(cells), device_operands(operands), returned(n);
  const VisitLog log(n);
  Kokkos::parallel_for(Range<>(0, n), ApplyAtomics<T>{op, returns, device_cells.data(), count,
                                                      device_operands.data(), returned.data(),
                                                      log.visits(), control});
  log.expect_each_once();
  return {device_cells.to_host(), returned.to_host()};
}

/// Checks the cells against a loop on the host, unless the order of the operations decides them.
template <class T>
AtomicResult<T> run_atomics(Op op, Returns returns, std::vector<T> cells,
                            const std::vector<T>& operands) {
  const int n = operands.size(), count = cells.size();
  auto result = launch_atomics(op, returns, cells, operands);
  if (op == Op::exchange && n > count) return result;
  for (int i = 0; i < n; ++i) cells[i % count] = apply_operation(op, cells[i % count], operands[i]);
  expect_values(text(returns_names[int(returns)], ": cells"), cells, result.cells);
  return result;
}

template <class T>
T make_value(int value) {
  if constexpr (std::is_arithmetic_v<T>) {
    return T(value);
  } else {
    return T(value, -value);
  }
}

/// The forms in which Kokkos provides `op`.
inline std::vector<Returns> get_forms(Op op) {
  if (op >= Op::exchange) return {Returns::old_value};
  return {Returns::nothing, Returns::old_value, Returns::new_value};
}

/// Applies `op` once to each of adjacent cells, for all sign combinations of value and operand.
template <class T>
void expect_uncontended(Op op) {
  const bool is_shift = op == Op::lshift || op == Op::rshift;
  std::vector<T> initial_values, operands;
  for (const int a : {-24, -1, 0, 1, 12, 28}) {
    for (const int b : {-4, -1, 1, 2, 4}) {
      if (is_shift && (b < 0 || b > 2)) continue;
      initial_values.push_back(make_value<T>(a));
      operands.push_back(op == Op::div || op == Op::mul ? T(b) : make_value<T>(b));
    }
  }
  for (const auto returns : get_forms(op)) {
    const auto result = run_atomics(op, returns, initial_values, operands);
    if (returns == Returns::old_value) expect_values("old values", initial_values, result.returned);
    if (returns == Returns::new_value) expect_values("new values", result.cells, result.returned);
  }
}

inline unsigned hash_index(int index) { return (index + 1) * 2654435761U >> 8; }

/// Operands whose result is exact in any order.
template <class T>
T get_contended_operand(Op op, int i) {
  const unsigned hash = hash_index(i);
  if (op == Op::mul) return T(hash % 3 == 0 ? 1 : -1);
  if constexpr (std::is_integral_v<T>) {
    const T bit = i % 1009 == 500 ? T(T(1) << (hash % (8 * sizeof(T)))) : T(0);
    if (op == Op::bit_and || op == Op::bit_or) return op == Op::bit_or ? bit : T(~bit);
    if (op == Op::bit_xor) return T(hash);
  }
  if (op == Op::min || op == Op::max)
    return make_value<T>(int(hash % 241) - 120 + (i % 1009 == 500 ? int(hash % 15) - 7 : 0));
  return make_value<T>(hash % 4 == 0 ? -2 : 1 + int(hash % 3));
}

template <class T>
std::vector<T> sort_values(std::vector<T> values) {
  std::sort(values.begin(), values.end(), [](const T& a, const T& b) {
    if constexpr (std::is_arithmetic_v<T>) {
      return a < b;
    } else {
      return a.real() < b.real();
    }
  });
  return values;
}

/// Many updates of three adjacent cells, which share a word if they are narrow.
template <class T>
void expect_hot_cells(Op op) {
  const std::vector<T> initial_values{make_value<T>(1), make_value<T>(-3), make_value<T>(85)};
  const int n = device().is_gpu ? (op == Op::compare_exchange ? 768 : 6000) : 30000;
  std::vector<T> operands(n);
  for (int i = 0; i < n; ++i) operands[i] = get_contended_operand<T>(op, i);
  auto result = run_atomics(op, Returns::old_value, initial_values, operands);
  if (op == Op::exchange) {  // the stored and returned values are a permutation of the inputs
    result.returned.insert(result.returned.end(), result.cells.begin(), result.cells.end());
    operands.insert(operands.end(), initial_values.begin(), initial_values.end());
    expect_values("exchanged values, sorted", sort_values(operands), sort_values(result.returned));
  } else if (op != Op::compare_exchange) {
    run_atomics(op, Returns::nothing, initial_values, operands);
    run_atomics(op, Returns::new_value, initial_values, operands);
  }
  if (op != Op::add) return;
  const auto tickets =
      run_atomics(op, Returns::old_value, {T(0)}, std::vector<T>(n / 3, T(1))).returned;
  std::vector<T> sequence(n / 3);
  for (int i = 0; i < n / 3; ++i) sequence[i] = T(i);
  expect_values("tickets, sorted", sort_values(sequence), sort_values(tickets));
}

/// The initial value of a cell, which the first operand of `op` changes.
template <class T>
T get_race_initial_value(Op op) {
  if constexpr (std::is_arithmetic_v<T>) {
    if (op == Op::min) return std::numeric_limits<T>::max();
    if (op == Op::max) return std::numeric_limits<T>::lowest();
    if (op == Op::bit_or) return T(0);
    if (op == Op::bit_and) return T(-1);
  }
  return make_value<T>(85);
}

/// Operands of which most change their cell, so that a lost update is visible for every `op`.
template <class T>
T get_race_operand(Op op, int item) {
  if constexpr (std::is_integral_v<T>) {
    const T bit = T(T(1) << (hash_index(item) % (8 * sizeof(T))));
    if (op == Op::bit_and || op == Op::bit_or) return op == Op::bit_or ? bit : T(~bit);
  }
  return get_contended_operand<T>(op, item);
}

/// Whether some serial order of the operations on `cell` gives its final and its returned values.
template <class T>
bool is_linearizable(Op op, Returns returns, const std::vector<T>& operands,
                     const AtomicResult<T>& result, const LostUpdateControl& control, int cell) {
  std::array<int, LostUpdateControl::items_per_cell> order{};
  std::iota(order.begin(), order.end(), 0);
  do {
    T value = get_race_initial_value<T>(op);
    const bool returns_match = std::all_of(order.begin(), order.end(), [&](int index) {
      const int item = control.get_item(cell, index);
      const T old_value = value;
      value = apply_operation(op, value, operands[item]);
      return returns == Returns::nothing ||
             result.returned[item] == (returns == Returns::old_value ? old_value : value);
    });
    if (returns_match && value == result.cells[cell]) return true;
  } while (std::next_permutation(order.begin(), order.end()));
  return false;
}

/// Checks a few simultaneous updates of each of many cells, with the unsynchronised control. One
/// hot cell is insufficient: min, max, bit_and and bit_or saturate, and lost sign changes of mul
/// cancel.
template <class T>
void expect_linearizable(Op op, Returns returns) {
  const int item_count = get_race_item_count();
  const int cell_count = item_count / LostUpdateControl::items_per_cell;
  const std::vector<T> initial_values(cell_count, get_race_initial_value<T>(op));
  std::vector<T> operands(item_count);
  for (int item = 0; item < item_count; ++item) operands[item] = get_race_operand<T>(op, item);
  run_until_contended(get_kernel_contention(), [&] {
    const LostUpdateLog log(item_count);
    const auto control = log.get_control();
    const auto result = launch_atomics(op, returns, initial_values, operands, control);
    int mismatch_count = 0;
    for (int cell = 0; cell < cell_count; ++cell)
      mismatch_count += !is_linearizable(op, returns, operands, result, control, cell);
    expect_value(text(returns_names[int(returns)], ": cells that match no serial order"), 0,
                 mismatch_count);
    return log.has_contention();
  });
}

template <class T>
void expect_contended(Op op) {
  expect_hot_cells<T>(op);
  for (const auto returns : get_forms(op)) expect_linearizable<T>(op, returns);
}

template <class T>
void sweep_atomics(const char* type) {
  for (int index = 0; index <= int(Op::load_store); ++index) {
    const auto op = Op(index);
    if (!supports_operation<T>(op)) continue;
    atomic_point(type, op_names[index], "alone", [&] { expect_uncontended<T>(op); });
    const bool order_matters =
        op == Op::div || (op >= Op::nand && op <= Op::rshift) || op == Op::load_store;
    if (order_matters) continue;
    atomic_point(type, op_names[index], "contended", [&] {
      for (int repeat = 0; repeat < (full_tier() ? 10 : 1); ++repeat) expect_contended<T>(op);
    });
  }
}

}  // namespace
