#pragma once

#include <deque>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include <assay/model/kernel.hpp>
#include <assay/symbols/kernel_name.hpp>

namespace assay::binary {

/// Collects kernels and merges equal copies as they arrive, so that its size depends on the number
/// of distinct kernels and not on the number of files.
class Catalog {
 public:
  /// Adds the kernels of one image. The `name` of a placeholder is the reason for it.
  void add_image(std::string file, std::vector<Kernel> kernels);

  /// Moves out all rows with their readable names set: the placeholders, and then the kernels
  /// sorted by name, symbol and target.
  std::vector<Kernel> extract_rows(int thread_count);

 private:
  struct Image {
    std::string file;
    std::vector<Kernel> kernels;
  };

  struct Occurrence {
    Kernel* kernel;
    const std::string* file;
    Count ptx_architecture;  ///< the oldest among the copies, which may differ in it
    std::int64_t copies = 1;
  };

  /// Every kernel of one symbol, which is then demangled once for all its targets.
  struct SymbolGroup {
    std::vector<Occurrence> occurrences;
    symbols::KernelIdentity identity;
    std::size_t first_row = 0;

    const std::string& get_symbol() const { return occurrences.front().kernel->symbol; }
    void move_into_rows(Kernel* row);
  };

  /// Returns whether `kernel` is distinct from all earlier ones, and so is now referenced.
  bool add_kernel(Kernel& kernel, const std::string& file);
  void add_placeholder(Kernel& placeholder, const std::string& file);

  std::deque<Image> m_images;
  std::vector<SymbolGroup> m_groups;
  std::unordered_map<std::string_view, std::size_t> m_group_indices;
  std::map<std::pair<std::string, std::string>, Kernel> m_placeholders;  ///< by name and target
};

}  // namespace assay::binary
