#include <assay/symbols/type_name.hpp>

#include <algorithm>
#include <charconv>

#include <assay/support/concat.hpp>

namespace assay::symbols {
namespace {

constexpr auto npos = std::string_view::npos;

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_identifier_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$';
}

/// Removes `prefix` from `text` and returns true, if `text` starts with it.
bool consume(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

std::string_view consume_while(std::string_view& text, bool (*predicate)(char)) {
  const auto prefix =
      text.substr(0, std::find_if_not(text.begin(), text.end(), predicate) - text.begin());
  text.remove_prefix(prefix.size());
  return prefix;
}

int consume_number(std::string_view& text) {
  const auto digits = consume_while(text, is_digit).substr(0, 9);
  int number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

/// Returns the remainder of `text` after its leading parenthesized group.
std::string_view skip_parentheses(std::string_view text) {
  int depth = 0;
  while (!text.empty()) {
    depth += (text[0] == '(') - (text[0] == ')');
    text.remove_prefix(1);
    if (depth == 0) break;
  }
  return text;
}

/// Skips the parameters and qualifiers of a function that only serves as a scope.
bool consume_scope_parameters(std::string_view& text) {
  if (!text.starts_with('(')) return false;
  auto rest = skip_parentheses(text);
  for (const auto* qualifier : {" const", " volatile", " &&", " &"}) consume(rest, qualifier);
  if (rest.starts_with("::")) text = rest;
  return rest.starts_with("::");
}

/// Consumes one identifier or literal from `type`, and appends its short form to `result`.
void shorten_token(std::string_view& type, std::string& result) {
  if (!result.empty() && !result.ends_with("::") && consume(type, "Kokkos::")) {
    consume(type, "Impl::");
    consume(type, "Experimental::");
  } else if (consume(type, "$_")) {  // clang's spelling of some lambdas, counted from 0
    support::append(result, "lambda#", consume_number(type) + 1);
  } else if (is_digit(type[0])) {
    const auto literal = consume_while(type, is_identifier_character);
    result += literal.substr(0, literal.find_first_of("ul"));
  } else {
    result += consume_while(type, is_identifier_character);
    if (result.ends_with("operator") && consume(type, "()")) result += "()";
  }
}

/// Returns the index of the first lambda number in `text`, or npos.
std::size_t find_lambda_number(std::string_view text) {
  const auto index = std::min(text.find('#'), text.find("$_"));
  return index == npos ? index : index + (text[index] == '#' ? 1 : 2);
}

}  // namespace

TemplateId split_template(std::string_view text) {
  TemplateId result{text.substr(0, text.find('<'))};
  text.remove_prefix(result.head.size());
  const char* start = nullptr;
  for (int depth = 0; !text.empty();) {
    const char c = text[0];
    if (c == '(') {  // may contain comparisons, which are not brackets
      text = skip_parentheses(text);
      for (const std::string_view infix : {"<(", "<<(", "<=(", ">=(", ">>("}) {
        if (text.starts_with(infix)) text.remove_prefix(infix.size() - 1);
      }
      continue;
    }
    if (c == ':' && consume(text, "::operator")) {
      if (consume(text, "()")) continue;
      consume_while(text, [](char next) { return std::string_view("<>-=").find(next) != npos; });
      continue;
    }
    if (depth == 1 && (c == ',' || c == '>')) {
      std::string_view argument(start, text.data() - start);
      consume(argument, " ");
      if (argument.ends_with(' ')) argument.remove_suffix(1);
      if (!argument.empty()) result.arguments.push_back(argument);
    }
    text.remove_prefix(1);
    depth += (c == '<' || c == '{') - (c == '>' || c == '}');
    if (depth == 0) break;
    if (depth == 1 && (c == ',' || c == '<')) start = text.data();
  }
  result.rest = text;
  return result;
}

std::string shorten_type_name(std::string_view type) {
  std::string result;
  while (!type.empty()) {
    if (consume(type, "(anonymous namespace)::") || consume(type, "[abi:cxx11]") ||
        consume(type, "__cxx11::") || consume_scope_parameters(type)) {
      continue;
    }
    if (consume(type, "{lambda")) {
      type.remove_prefix(std::min(type.find('('), type.size()));
      type = skip_parentheses(type);
      consume(type, "#");
      support::append(result, "lambda#", consume_number(type));
      consume(type, "}");
    } else if (is_identifier_character(type[0])) {
      shorten_token(type, result);
    } else {
      if (!type.starts_with(" >")) result += type[0];
      type.remove_prefix(1);
    }
  }
  return result;
}

std::string remove_lambda_numbers(std::string_view text) {
  std::string result;
  for (std::size_t index = 0; (index = find_lambda_number(text)) != npos;) {
    result += text.substr(0, index);
    text.remove_prefix(index);
    consume_number(text);
  }
  return result += text;
}

std::vector<int> get_lambda_numbers(std::string_view text) {
  std::vector<int> numbers;
  for (std::size_t index = 0; (index = find_lambda_number(text)) != npos;) {
    text.remove_prefix(index);
    numbers.push_back(consume_number(text));
  }
  return numbers;
}

std::string_view remove_signature(std::string_view function) {
  if (!function.ends_with(')')) return function;
  consume(function, "void ");
  int depth = 0;
  for (auto index = function.size(); index-- > 1;) {
    depth += (function[index] == ')') - (function[index] == '(');
    if (depth == 0) return function.substr(0, index);
  }
  return function;
}

std::string remove_template_arguments(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto parts = split_template(text);
    result += parts.head;
    text = parts.rest;
  }
  return result;
}

}  // namespace assay::symbols
