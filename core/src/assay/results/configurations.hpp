#pragma once

#include <string>
#include <utility>
#include <vector>

#include <assay/model/report.hpp>

/// Keeps the results of different Kokkos builds, compilers and devices apart.
namespace assay::results {

/// Whether the environment property `name` distinguishes configurations.
bool is_identity_property(std::string_view name);

/// The identity properties of `environment` that have a value.
model::Environment get_identity(const model::Environment& environment);

/// Returns one report for each configuration of `report`, with no `configuration` in its rows.
std::vector<model::Report> split_configurations(model::Report report);

/// The inverse of `split_configurations`. A single report is returned unchanged.
model::Report join_configurations(std::vector<model::Report> reports);

/// Groups single-configuration reports by identity. A report that lacks some identity properties
/// joins the group that has more of them, if exactly one such group agrees with it.
std::vector<std::vector<model::Report>> group_by_configuration(std::vector<model::Report> reports);

/// Returns a distinct name for each report, from the identity properties in which they differ. A
/// name has only letters, digits, spaces and `.,()+-`, so it needs no escaping in any format.
std::vector<std::string> name_configurations(const std::vector<model::Report>& reports);

/// Pairs the configurations of two sides by identity. If one is left on each side, those are a
/// pair too. Either pointer is null for a configuration that only the other side has.
std::vector<std::pair<const model::Report*, const model::Report*>> pair_configurations(
    const std::vector<model::Report>& before, const std::vector<model::Report>& after);

}  // namespace assay::results
