#include <assay/symbols/demangle.hpp>
#include <assay/symbols/type_name.hpp>
#include <assay/tuning/number_format.hpp>
#include <assay/tuning/tuning_target.hpp>

namespace assay::tuning {

using support::append;
using support::concat;

namespace {

/// A type as it is written where it is in scope: without a function or an unnamed namespace.
std::string strip_local_scopes(std::string_view type) {
  std::string text(type);
  constexpr std::string_view unnamed = "(anonymous namespace)::";
  for (std::size_t at = 0; (at = text.find(unnamed)) != text.npos;) text.erase(at, unnamed.size());
  std::size_t start = 0;
  bool is_local = false;
  for (int depth = 0, at = 0; at < int(text.size()); ++at) {
    if (depth == 0 && (text[at] == '(' || text[at] == '{')) is_local = true;
    depth += std::string_view("<({").find(text[at]) != text.npos;
    depth -= std::string_view(">)}").find(text[at]) != text.npos;
    if (depth == 0 && is_local && text.compare(at, 2, "::") == 0) {
      start = at + 2;
      is_local = false;
    }
  }
  return text.substr(start);
}

std::string format_rank(const Problem& problem, const Candidate& candidate,
                        std::string_view given) {
  const std::array names{"Left", "Right", "Default"};
  auto text = concat("Kokkos::Rank<", candidate.shape.size());
  const auto arguments = symbols::split_template(given);
  std::array<std::size_t, 2> directions{};  // outer and inner
  for (int i = 0; i < 2; ++i) {
    // The demangler writes an enumerator as its value: Default, Left and Right are 0, 1 and 2.
    directions[i] = candidate.order != problem.given.order
                        ? candidate.order == Candidate::Order::right
                        : (arguments.argument(i + 1).back() - '0' + 2) % 3;
  }
  if (directions[0] == 2 && directions[1] == 2) return text + ">";
  for (const auto direction : directions) append(text, ", Kokkos::Iterate::", names[direction]);
  return text + ">";
}

std::string format_type(const Problem& problem, const Candidate& candidate) {
  const auto name = symbols::demangle(problem.type_symbol);
  const auto type = symbols::split_template(name);
  const auto bounds =
      concat("Kokkos::LaunchBounds<", candidate.bounds.threads, ", ", candidate.bounds.blocks, ">");
  bool needs_bounds = candidate.bounds != problem.given.bounds;
  std::string traits;
  const auto add = [&](const std::string& trait) {
    append(traits, traits.empty() ? "" : ", ", trait);
  };
  for (const auto trait : type.arguments) {
    if (trait.starts_with("Kokkos::Rank<")) {
      add(format_rank(problem, candidate, trait));
    } else if (trait.starts_with("Kokkos::LaunchBounds<")) {
      add(bounds);
      needs_bounds = false;
    } else {
      add(strip_local_scopes(trait));
    }
  }
  if (needs_bounds) add(bounds);
  return concat(type.head, "<", traits, ">");
}

std::string format_arguments(const Problem& problem, const Candidate& candidate) {
  if (problem.kind == PolicyKind::mdrange) {
    return concat("{", join_numbers(problem.lower, ", "), "}, {", join_numbers(problem.upper, ", "),
                  "}, {", join_numbers(candidate.shape, ", "), "}");
  }
  if (problem.kind == PolicyKind::team) {
    return concat(problem.upper[0], ", ", join_numbers(candidate.shape, ", "));
  }
  auto text = concat(problem.lower[0], ", ", problem.upper[0]);
  if (candidate.shape[0] != problem.default_chunk_size) {
    append(text, ", Kokkos::ChunkSize(", candidate.shape[0], ")");
  }
  return text;
}

}  // namespace

std::string format_policy(const Problem& problem, const Candidate& candidate) {
  auto text =
      concat(format_type(problem, candidate), "(", problem.has_custom_instance ? "space, " : "",
             format_arguments(problem, candidate), ")");
  for (int level = 0; level < 2; ++level) {
    const auto [per_team, per_thread] = problem.team_scratch[level];
    if (per_team == 0 && per_thread == 0) continue;
    append(text, ".set_scratch_size(", level, ", Kokkos::PerTeam(", per_team,
           "), Kokkos::PerThread(", per_thread, "))");
  }
  if (problem.team_chunk_size > 0) append(text, ".set_chunk_size(", problem.team_chunk_size, ")");
  if (candidate.desired_occupancy < 0) return text;
  return concat("Kokkos::Experimental::prefer(", text, ", Kokkos::Experimental::DesiredOccupancy(",
                candidate.desired_occupancy, "))");
}

}  // namespace assay::tuning
