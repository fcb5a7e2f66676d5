#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <assay/support/process.hpp>

namespace assay::binary::container {

/// Receives one line of a listing, and the symbol of the function that contains it.
using ListingVisitor = std::function<void(std::string_view symbol, std::string_view line)>;

/// How to disassemble one vendor's images, and how to classify the lines of the listing.
struct Disassembler {
  /// Runs the vendor's tool on `image`. Throws Error if the tool is missing or fails.
  void (*disassemble)(std::string_view image, const ListingVisitor& visit);
  /// Substrings that identify each class of instruction.
  std::vector<std::string_view> atomic, compare_swap, exchange, fence, call, undecoded;
};

/// A temporary directory with a copy of an image, in which to run a vendor's disassembler.
class DisassemblyDirectory : public support::TemporaryDirectory {
 public:
  /// Returns the symbol if `line` starts a function, and otherwise an empty string.
  using SymbolParser = std::string_view (*)(std::string_view line);

  explicit DisassemblyDirectory(std::string_view image);

  std::string get_image_path() const { return *this / "image"; }

  /// Runs the program named by the environment `variable`, or else the first of `programs` that is
  /// on PATH. Returns the path of its standard output. Throws Error unless it exits with 0.
  std::string run_tool(const char* variable, std::vector<std::string> programs,
                       std::vector<std::string> arguments) const;

  /// Passes each line of the file `path` to `visit`. Lines before the first function belong to
  /// `symbol`, or are skipped if that is empty.
  static void read_listing(const std::string& path, std::string symbol, SymbolParser parse_symbol,
                           const ListingVisitor& visit);
};

}  // namespace assay::binary::container
