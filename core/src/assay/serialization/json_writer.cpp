#include <assay/serialization/json_writer.hpp>

#include <utility>

namespace assay::serialization {
namespace {

bool is_special_byte(unsigned char byte) {
  return (byte < 0x20) | (byte > 0x7e) | (byte == '"') | (byte == '\\');
}

/// The length of the longest prefix of `text` that is printable ASCII and needs no escape.
std::size_t count_plain_bytes(std::string_view text) {
  constexpr std::size_t block_size = 16;  // a fixed trip count lets -O2 vectorise the inner loop
  std::size_t count = 0;
  for (; count + block_size <= text.size(); count += block_size) {
    unsigned char is_special = 0;
    for (std::size_t i = 0; i < block_size; ++i) is_special |= is_special_byte(text[count + i]);
    if (is_special != 0) break;
  }
  while (count < text.size() && !is_special_byte(text[count])) ++count;
  return count;
}

void append_escape_sequence(std::string& json, char character) {
  constexpr std::string_view named = "\"\\\b\f\n\r\t";
  constexpr std::string_view names = "\"\\bfnrt";
  constexpr std::string_view digits = "0123456789abcdef";
  const auto index = named.find(character);
  if (index != named.npos) return support::append(json, '\\', names[index]);
  support::append(json, "\\u00", digits[character / 16], digits[character % 16]);
}

/// Appends the multi-byte UTF-8 sequence that starts `text`, or U+FFFD if it is truncated,
/// overlong, a surrogate or above U+10FFFF. Returns the number of bytes consumed.
std::size_t append_utf8_sequence(std::string& json, std::string_view text) {
  const unsigned char lead = text[0];
  const std::size_t length = lead < 0xc2 || lead > 0xf4 ? 0 : 2 + (lead >= 0xe0) + (lead >= 0xf0);
  unsigned char min_byte = lead == 0xe0 ? 0xa0 : lead == 0xf0 ? 0x90 : 0x80;
  unsigned char max_byte = lead == 0xed ? 0x9f : lead == 0xf4 ? 0x8f : 0xbf;
  std::size_t count = 1;
  for (; count < length && count < text.size(); ++count) {
    const unsigned char byte = text[count];
    if (byte < std::exchange(min_byte, 0x80) || byte > std::exchange(max_byte, 0xbf)) break;
  }
  json += count == length ? text.substr(0, count) : "\xef\xbf\xbd";
  return count;
}

}  // namespace

void append_json_string(std::string& json, std::string_view text) {
  json += '"';
  while (true) {
    const auto plain_count = count_plain_bytes(text);
    json += text.substr(0, plain_count);
    text.remove_prefix(plain_count);
    if (text.empty()) break;
    const bool is_ascii = static_cast<unsigned char>(text[0]) < 0x80;
    if (is_ascii) append_escape_sequence(json, text[0]);
    text.remove_prefix(is_ascii ? 1 : append_utf8_sequence(json, text));
  }
  json += '"';
}

void JsonWriter::write_key(std::string_view key) {
  write_separator();
  append_json_string(m_output, key);
  m_output += ':';
  if (get_layout() != JsonLayout::compact) m_output += ' ';
  m_follows_key = true;
}

void JsonWriter::write_raw(std::string_view json) {
  write_separator();
  m_output += json;
}

void JsonWriter::begin(char bracket, JsonLayout layout) {
  write_separator();
  m_output += bracket;
  m_layouts += static_cast<char>(layout);
  m_is_empty = true;
}

void JsonWriter::end(char bracket) {
  const bool has_lines = get_layout() == JsonLayout::indented && !m_is_empty;
  m_layouts.pop_back();
  if (has_lines) write_line_break();
  m_output += bracket;
  m_is_empty = false;
}

void JsonWriter::write_separator() {
  if (std::exchange(m_follows_key, false) || m_layouts.size() == 1) return;
  if (!m_is_empty) m_output += ',';
  if (get_layout() == JsonLayout::indented) write_line_break();
  if (get_layout() == JsonLayout::spaced && !m_is_empty) m_output += ' ';
  m_is_empty = false;
}

void JsonWriter::write_line_break() {
  m_output += '\n';
  m_output.append(m_layouts.size() - 1, ' ');
}

}  // namespace assay::serialization
