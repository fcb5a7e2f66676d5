#include <assay/binary/amd/metadata.hpp>

#include <nlohmann/json.hpp>

namespace assay::binary::amd {
namespace {

/// Collects the scalar values of each kernel. Unlike the DOM parser, a SAX handler can reject deep
/// nesting before it overflows the stack.
class AmdMetadataReader {
 public:
  AmdMetadata metadata;
  bool has_kernel_list = false;

  bool null() { return true; }
  bool boolean(bool value) { return number_unsigned(value ? 1 : 0); }
  bool number_integer(std::int64_t value) { return number_unsigned(value); }
  bool number_float(double, const std::string&) { return true; }
  bool binary(nlohmann::json::binary_t&) { return true; }
  bool parse_error(std::size_t, const std::string&, const std::exception&) { return false; }

  bool number_unsigned(std::uint64_t value) {
    if (in_kernel() && value <= UINT32_MAX)
      metadata.kernels.back().numbers[m_key] = static_cast<std::int64_t>(value);
    return true;
  }

  bool string(std::string& value) {
    if (m_depth == 1 && m_key == "amdhsa.target") metadata.target = value;
    if (in_kernel() && m_key == ".name") metadata.kernels.back().name = value;
    if (in_kernel() && m_key == ".symbol") metadata.kernels.back().descriptor_symbol = value;
    return true;
  }

  bool key(std::string& key) {
    m_key = key;
    if (m_depth == 1) m_in_kernel_list = key == "amdhsa.kernels";
    has_kernel_list |= m_in_kernel_list;
    return true;
  }

  bool start_object(std::size_t count) {
    if (m_in_kernel_list && m_depth == 2) {
      if (!metadata.kernels.empty() && metadata.kernels.back().name.empty()) return false;
      metadata.kernels.emplace_back();
    }
    return start_array(count);
  }
  bool start_array(std::size_t) { return ++m_depth <= max_nesting_depth; }
  bool end_object() { return end_array(); }
  bool end_array() { return --m_depth >= 0; }

 private:
  bool in_kernel() const { return m_in_kernel_list && m_depth == 3 && !metadata.kernels.empty(); }

  std::string m_key;
  int m_depth = 0;
  bool m_in_kernel_list = false;
};

}  // namespace

AmdMetadata read_amd_metadata(Bytes note) {
  AmdMetadataReader reader;
  if (!nlohmann::json::sax_parse(note.text(), &reader, nlohmann::json::input_format_t::msgpack,
                                 false) ||
      !reader.has_kernel_list) {
    throw Error("corrupt AMDGPU metadata");
  }
  return std::move(reader.metadata);
}

}  // namespace assay::binary::amd
