#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay::symbols {

/// A demangled `head<arguments...>rest`, as views into its text.
struct TemplateId {
  std::string_view head;
  std::vector<std::string_view> arguments;
  std::string_view rest;

  /// Returns the template argument at `index`, or an empty string if there is none.
  std::string_view argument(std::size_t index) const {
    return index < arguments.size() ? arguments[index] : std::string_view();
  }
};

/// Splits `text` at its first template argument list.
TemplateId split_template(std::string_view text);

/// Returns a demangled `type` without parameter lists and implementation namespaces:
/// `app::step::lambda#2` for `app::(anonymous
/// namespace)::step(Kokkos::View<double*>)::{lambda(int)#2}`.
std::string shorten_type_name(std::string_view type);

/// Returns `text` without the numbers that the compiler gave its lambdas in order of appearance.
std::string remove_lambda_numbers(std::string_view text);

/// Returns the numbers of the lambdas in `text`, which are spelled `#2` or `$_2`.
std::vector<int> get_lambda_numbers(std::string_view text);

/// Returns `ns::flux<double>` for `void ns::flux<double>(double*, int)`.
std::string_view remove_signature(std::string_view function);

/// Returns `parallel_for Flux [Range, Tag]` for `parallel_for Flux<double> [Range, Tag<1>]`.
std::string remove_template_arguments(std::string_view text);

}  // namespace assay::symbols
