#include <gmock/gmock.h>

#include <limits>
#include <optional>
#include <vector>

#include <assay/serialization/json_writer.hpp>

namespace assay {

using namespace serialization;
using namespace support;

namespace {

std::string format_sample(JsonLayout layout) {
  std::string text;
  JsonWriter json(text, layout);
  json.begin_object();
  json.write_member("a", std::vector<std::optional<double>>{0.5, std::nullopt});
  json.write_member("b", std::vector<int>());
  json.write_member("c", true);
  json.end_object();
  return text;
}

template <class Value>
std::string format_json(const Value& value) {
  std::string text;
  JsonWriter(text).write_value(value);
  return text;
}

TEST(json_writer, each_layout_has_its_separators) {
  EXPECT_EQ(format_sample(JsonLayout::compact), R"({"a":[0.5,null],"b":[],"c":true})");
  EXPECT_EQ(format_sample(JsonLayout::spaced), R"({"a": [0.5, null], "b": [], "c": true})");
  EXPECT_EQ(format_sample(JsonLayout::indented),
            "{\n \"a\": [\n  0.5,\n  null\n ],\n \"b\": [],\n \"c\": true\n}");
}

TEST(json_writer, a_number_that_is_not_finite_is_null) {
  EXPECT_EQ(format_json(std::numeric_limits<double>::infinity()), "null");
  EXPECT_EQ(format_json(std::numeric_limits<double>::quiet_NaN()), "null");
}

TEST(json_writer, special_characters_are_escaped_at_every_offset) {
  for (std::size_t offset = 0; offset < 40; ++offset) {
    const std::string padding(offset, 'x');
    EXPECT_EQ(format_json(concat(padding, "\"\\\n\x1b\x7f", padding)),
              concat('"', padding, R"(\"\\\n\u001b\u007f)", padding, '"'));
  }
}

TEST(json_writer, invalid_utf8_is_replaced) {
  EXPECT_EQ(format_json("\u00e9\u20ac\U0010ffff"), "\"\u00e9\u20ac\U0010ffff\"");
  EXPECT_EQ(format_json("\xe2\x82x\xe2"), "\"\ufffdx\ufffd\"") << "truncated";
  EXPECT_EQ(format_json("\xc0\x80\xe0\x80"), "\"\ufffd\ufffd\ufffd\ufffd\"") << "overlong";
  EXPECT_EQ(format_json("\xed\xa0\x80"), "\"\ufffd\ufffd\ufffd\"") << "surrogate";
  EXPECT_EQ(format_json("\xf4\x90\x80\x80"), "\"\ufffd\ufffd\ufffd\ufffd\"") << "above U+10FFFF";
}

}  // namespace
}  // namespace assay
