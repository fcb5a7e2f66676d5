#include <assay/binary/container/disassembler.hpp>

#include <fstream>

#include <assay/support/concat.hpp>
#include <assay/support/environment.hpp>
#include <assay/support/error.hpp>
#include <assay/support/file.hpp>

namespace assay::binary::container {

DisassemblyDirectory::DisassemblyDirectory(std::string_view image) {
  support::replace_file(get_image_path(), image);
}

std::string DisassemblyDirectory::run_tool(const char* variable, std::vector<std::string> programs,
                                           std::vector<std::string> arguments) const {
  if (const auto program = support::get_environment_variable(variable); !program.empty())
    programs = {program};
  auto output_path = *this / "output";
  const auto error_path = *this / "errors";
  arguments.emplace(arguments.begin());
  for (const auto& program : programs) {
    arguments[0] = program;
    const auto status = support::run_redirected(arguments, output_path, error_path);
    if (!status) continue;
    if (status->succeeded()) return output_path;
    std::string reason;
    std::getline(std::ifstream(error_path) >> std::ws, reason);
    throw Error(support::concat(program, " failed (", variable, " selects another): ", reason));
  }
  throw Error(support::concat("cannot run ", programs.back(),
                              " to find atomics: put it on PATH or set ", variable));
}

void DisassemblyDirectory::read_listing(const std::string& path, std::string symbol,
                                        SymbolParser parse_symbol, const ListingVisitor& visit) {
  std::ifstream listing(path);
  for (std::string line; std::getline(listing, line);) {
    if (const std::string_view next_symbol = parse_symbol(line); !next_symbol.empty()) {
      symbol = next_symbol;
    } else if (!symbol.empty()) {
      visit(symbol, line);
    }
  }
}

}  // namespace assay::binary::container
