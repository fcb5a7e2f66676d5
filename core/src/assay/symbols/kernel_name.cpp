#include <assay/symbols/kernel_name.hpp>

#include <algorithm>
#include <array>
#include <charconv>

#include <assay/support/concat.hpp>
#include <assay/symbols/demangle.hpp>
#include <assay/symbols/type_name.hpp>

namespace assay::symbols {

using support::append;

namespace {

/// The parts of a Kokkos driver class, as views into its demangled name.
struct Driver {
  std::string_view pattern;
  std::string_view functor;
  std::string_view value;  ///< the reducer, or the type of a scan's total
  std::string_view policy;
  std::vector<std::string_view> traits;
  std::string variant;
};

std::string get_stride_variant(std::string_view flag) {
  return flag == "true" ? "grid-stride" : flag == "false" ? "no-stride" : "";
}

/// A SYCL kernel is a lambda within a member of the driver; its lambda numbers identify the
/// variant.
std::string get_sycl_variant(std::string_view member) {
  if (member.empty()) return {};
  if (auto stride = get_stride_variant(split_template(member).argument(0)); !stride.empty()) {
    return stride;
  }
  std::string path;
  for (const int number : get_lambda_numbers(shorten_type_name(split_template(member).rest))) {
    append(path, path.empty() ? "part " : ".", number);
  }
  // Kokkos's single-task kernels share their numbers with the parallel ones.
  return member.substr(member.rfind('{') + 1).starts_with("lambda()") ? path + " single" : path;
}

/// Replaces `driver.functor` by the user's functor inside Kokkos's wrapper classes.
void unwrap_functor(Driver& driver) {
  for (;;) {
    const auto wrapper = split_template(driver.functor);
    if (wrapper.head == "Kokkos::Impl::CombinedFunctorReducer") {
      driver.value = split_template(wrapper.argument(1)).argument(2);
    } else if (wrapper.head != "Kokkos::Impl::CombinedReductionFunctorWrapper" &&
               wrapper.head != "Kokkos::Impl::SYCLFunctionWrapper") {
      return;
    }
    driver.functor = wrapper.argument(0);
  }
}

std::optional<Driver> find_driver(std::string_view name) {
  auto type = split_template(name);
  if (type.head.find("_parallel_launch_") != name.npos ||
      type.head.ends_with("::RoundedRangeKernel") || type.head.ends_with("::__pf_kernel_wrapper")) {
    type = split_template(type.argument(type.head.ends_with("::RoundedRangeKernel") ? 2 : 0));
  }
  constexpr std::string_view scope = "Kokkos::Impl::";
  if (!type.head.starts_with(scope) || type.arguments.size() < 2) return std::nullopt;
  const auto kind = type.head.substr(scope.size());

  Driver driver{.functor = type.argument(0), .variant = get_sycl_variant(type.rest)};
  auto policy = split_template(type.argument(1));
  if (kind == "ParallelForMDRange") {
    driver.variant = get_stride_variant(type.argument(1));
    policy = split_template(type.argument(2));
  } else if (kind == "ParallelScanSYCLBase") {
    if (type.argument(1) != "void") driver.value = type.argument(1);
    policy = {"Kokkos::RangePolicy", {type.arguments.begin() + 2, type.arguments.end()}};
  } else if (kind == "ParallelScanWithTotal") {
    driver.value = type.argument(2);
  }
  if (kind.find("ParallelFor") != kind.npos) driver.pattern = "parallel_for";
  if (kind.starts_with("ParallelReduce")) driver.pattern = "parallel_reduce";
  if (kind.starts_with("ParallelScan")) driver.pattern = "parallel_scan";
  if (driver.pattern.empty() || !policy.head.starts_with("Kokkos::") ||
      !policy.head.ends_with("Policy")) {
    return std::nullopt;
  }
  driver.policy =
      policy.head.substr(0, policy.head.rfind("Policy")).substr(policy.head.rfind(':') + 1);
  driver.traits = std::move(policy.arguments);
  unwrap_functor(driver);
  return driver;
}

/// A policy's work tag is the one trait that is neither Kokkos's own nor an index type.
bool is_work_tag(std::string_view trait) {
  constexpr std::array<std::string_view, 7> index_types{"void", "char",      "short",      "int",
                                                        "long", "long long", "signed char"};
  if (trait.starts_with("unsigned ")) return false;
  if (!trait.starts_with("Kokkos::"))
    return std::ranges::find(index_types, trait) == index_types.end();
  return trait.ends_with("Tag") && !trait.ends_with("::IsGraphKernelTag");
}

/// On the host, nvcc wraps an extended lambda in a class that names its function and its number.
std::string get_functor_name(std::string_view functor) {
  const auto wrapper = split_template(functor);
  if (!wrapper.head.starts_with("__nv_") || !wrapper.rest.empty())
    return shorten_type_name(functor);
  for (const auto argument : wrapper.arguments) {
    const auto tag = split_template(argument);
    if (tag.head != "__nv_dl_tag") continue;
    auto function = tag.argument(1).substr(tag.argument(1).find('&') + 1);
    if (function.starts_with('(')) function = function.substr(1, function.size() - 2);
    if (function.starts_with("void ")) function.remove_prefix(5);
    return shorten_type_name(support::concat(function, "::lambda#", tag.argument(2)));
  }
  return shorten_type_name(functor);
}

Count parse_positive_integer(std::string_view literal) {
  std::int64_t number = 0;
  std::from_chars(literal.data(), literal.data() + literal.size(), number);
  return number > 0 ? Count(number) : std::nullopt;
}

}  // namespace

KernelIdentity identify_kernel(std::string_view symbol) {
  auto demangled = demangle(symbol);
  const auto driver = find_driver(demangled);
  if (!driver) return {.name = std::move(demangled)};

  KernelIdentity identity{.variant = driver->variant, .dispatch = std::string(driver->functor)};
  const auto functor = get_functor_name(driver->functor);
  std::string policy(driver->policy);
  std::string tag;
  for (const auto trait : driver->traits) {
    const auto parts = split_template(trait);
    if (parts.head == "Kokkos::Rank") {
      append(policy, " ", shorten_type_name(parts.argument(0)));
    } else if (parts.head == "Kokkos::LaunchBounds") {
      identity.launch_bound_threads = parse_positive_integer(parts.argument(0));
      identity.launch_bound_blocks = parse_positive_integer(parts.argument(1));
    } else if (is_work_tag(trait)) {
      tag = shorten_type_name(trait);
      if (tag.starts_with(functor + "::")) tag.erase(0, functor.size() + 2);
    } else if (parts.head.ends_with("::StaticBatchSize")) {
      continue;  // Kokkos 5 adds it to its own kernels
    }
    append(identity.dispatch, ";", trait);
  }
  append(identity.dispatch, ";", driver->value);
  identity.name = support::concat(driver->pattern, " ", functor, " [", policy,
                                  tag.empty() ? "" : ", ", tag, "]");
  return identity;
}

std::string get_kernel_name(std::string_view symbol) { return identify_kernel(symbol).name; }

std::string get_name_stem(std::string_view name) {
  return remove_lambda_numbers(remove_template_arguments(remove_signature(name)));
}

std::optional<LaunchMechanism> get_launch_mechanism(std::string_view symbol) {
  constexpr std::string_view marker = "_parallel_launch_";
  const auto index = symbol.find(marker);
  if (index == symbol.npos) return std::nullopt;
  const auto kind = symbol.substr(index + marker.size());
  if (kind.starts_with("local_memory")) return LaunchMechanism::argument;
  if (kind.starts_with("constant_memory")) return LaunchMechanism::constant_memory;
  if (kind.starts_with("global_memory")) return LaunchMechanism::global_memory;
  return std::nullopt;
}

}  // namespace assay::symbols
