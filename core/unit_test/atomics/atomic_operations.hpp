#pragma once

// Every atomic operation behind one switch, so that a type costs one kernel to compile.

#include "../common/races.hpp"

namespace {

enum class Op {
  add,
  sub,
  mul,
  div,
  min,
  max,
  bit_and,
  bit_or,
  bit_xor,
  nand,
  mod,
  lshift,
  rshift,
  inc,
  dec,
  exchange,
  compare_exchange,
  load_store
};
constexpr const char* op_names[] = {"add",
                                    "sub",
                                    "mul",
                                    "div",
                                    "min",
                                    "max",
                                    "and",
                                    "or",
                                    "xor",
                                    "nand",
                                    "mod",
                                    "lshift",
                                    "rshift",
                                    "inc",
                                    "dec",
                                    "exchange",
                                    "compare_exchange",
                                    "load and store"};

/// Kokkos has three functions for most operations: atomic_add, atomic_fetch_add and
/// atomic_add_fetch.
enum class Returns { nothing, old_value, new_value };
constexpr const char* returns_names[] = {"plain", "fetch before", "fetch after"};

template <class T>
constexpr bool supports_operation(Op op) {
  if (op >= Op::bit_and && op <= Op::dec) return std::is_integral_v<T>;
  return (op != Op::min && op != Op::max) || std::is_arithmetic_v<T>;
}

/// The non-atomic reference result of `op` on `a` and `b`. compare_exchange is tested as an
/// addition.
template <class T>
T apply_operation(Op op, T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    switch (op) {
        // clang-format off
      case Op::bit_and: return a & b;
      case Op::bit_or: return a | b;
      case Op::bit_xor: return a ^ b;
      case Op::nand: return ~(a & b);
      case Op::mod: return a % b;
      case Op::lshift: return a << b;
      case Op::rshift: return a >> b;
      case Op::inc: return a + 1;
      case Op::dec: return a - 1;
      default: break;
        // clang-format on
    }
  }
  if constexpr (std::is_arithmetic_v<T>) {
    if (op == Op::min || op == Op::max) return op == Op::min ? std::min(a, b) : std::max(a, b);
  }
  if (op == Op::add || op == Op::compare_exchange) return a + b;
  if (op == Op::sub) return a - b;
  if (op == Op::mul) return a * b;
  return op == Op::div ? T(a / b) : b;
}

#define ATOMIC_CASE(op, name, ...)                                                             \
  case Op::op:                                                                                 \
    if (returns == Returns::old_value) return Kokkos::atomic_fetch_##name(cell __VA_ARGS__);   \
    if (returns == Returns::new_value) return Kokkos::atomic_##name##_fetch(cell __VA_ARGS__); \
    Kokkos::atomic_##name(cell __VA_ARGS__);                                                   \
    return T()

template <class T>
KOKKOS_FUNCTION T apply_integer_atomic(Op op, Returns returns, T* cell, T operand) {
  switch (op) {
    ATOMIC_CASE(bit_and, and, , operand);
    ATOMIC_CASE(bit_or, or, , operand);
    ATOMIC_CASE(bit_xor, xor, , operand);
    ATOMIC_CASE(nand, nand, , operand);
    ATOMIC_CASE(mod, mod, , operand);
    ATOMIC_CASE(lshift, lshift, , unsigned(operand));
    ATOMIC_CASE(rshift, rshift, , unsigned(operand));
    ATOMIC_CASE(inc, inc, );
    ATOMIC_CASE(dec, dec, );
    default:
      return T();
  }
}

template <class T>
KOKKOS_FUNCTION T apply_ordering_atomic(Op op, Returns returns, T* cell, T operand) {
  switch (op) {
    ATOMIC_CASE(min, min, , operand);
    ATOMIC_CASE(max, max, , operand);
    default:
      if constexpr (std::is_integral_v<T>) return apply_integer_atomic(op, returns, cell, operand);
  }
  return T();
}

template <class T>
KOKKOS_FUNCTION T apply_atomic(Op op, Returns returns, T* cell, T operand) {
  T old{};
  switch (op) {
    ATOMIC_CASE(add, add, , operand);
    ATOMIC_CASE(sub, sub, , operand);
    ATOMIC_CASE(mul, mul, , operand);
    ATOMIC_CASE(div, div, , operand);
    case Op::exchange:
      return Kokkos::atomic_exchange(cell, operand);
    case Op::compare_exchange:
      // Bounded, so that a compare_exchange that never succeeds is a failure and not a hang.
      for (int attempt_count = 0; attempt_count < 1000000; ++attempt_count) {
        const T observed = Kokkos::atomic_compare_exchange(cell, old, T(old + operand));
        if (observed == old) break;
        old = observed;
      }
      return old;
    case Op::load_store:
      old = Kokkos::atomic_load(cell);
      Kokkos::atomic_store(cell, operand);
      return old;
    default:
      if constexpr (std::is_arithmetic_v<T>)
        return apply_ordering_atomic(op, returns, cell, operand);
  }
  return old;
}

template <class T>
struct ApplyAtomics {
  Op op;
  Returns returns;
  T* cells;
  int cell_count;
  const T* operands;
  T* returned;
  Visits visits;
  LostUpdateControl control{};  ///< if its counters are set, it selects the operand and the cell

  KOKKOS_FUNCTION void operator()(int i) const {
    if (!visits.mark(i)) return;
    const bool has_control = control.counters != nullptr;
    const int item = has_control ? control.claim_item() : i;
    const int cell = has_control ? control.get_cell(item) : i % cell_count;
    returned[item] = apply_atomic(op, returns, cells + cell, operands[item]);
  }
};

}  // namespace
