#pragma once

#include <assay/diff/diff.hpp>
#include <assay/output/table/table.hpp>
#include <assay/results/assessment.hpp>

/// The tables of the HTML report. None abbreviates a list, and each refers to its argument.
namespace assay::output {

/// Returns the nodes and cases of the report, with failing cases first. Findings are dropped, so
/// that a case with the same result on several nodes becomes one row.
model::Report summarize_cases(const results::Assessment& verdict);

Table make_page_case_table(const model::Report& report);
Table make_page_atomics_table(const model::Report& report);
Table make_page_limit_table(const model::Report& report);
Table make_property_table(const model::Environment& environment);
Table make_node_table(const std::vector<model::Node>& nodes);

/// The columns of `assay scan`, with the name and variant first, and last the block size at which
/// the occupancy applies.
Table make_page_kernel_table(const std::vector<Kernel>& kernels);

/// The columns of `assay diff`, with the variant and the regressed metrics after the name.
Table make_page_change_table(const diff::Diff& diff);

/// A column of the matrix of topic by node.
struct NodeGroup {
  std::string title;
  std::vector<std::size_t> cases;  ///< indices into Report::cases
};

/// Returns one group per node for up to 8 nodes, and none for a single node. In a larger fleet,
/// nodes with identical results share a group.
std::vector<NodeGroup> group_nodes(const model::Report& report);

}  // namespace assay::output
