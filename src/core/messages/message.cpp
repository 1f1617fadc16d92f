
#include <algorithm>
#include <iterator>

#include <gridroute/message.hpp>

#include "core/options.hpp"

namespace gridroute {
namespace {

std::string type_of(const core::Option& choice) {
  const std::string_view name = choice.name;
  if (name == "facing" || name == "arrive") return "Direction";
  return name == "shape" ? "CellShape"
                         : static_cast<char>(name[0] - 'a' + 'A') + std::string(name.substr(1));
}

std::string field_of(const core::Option& option) {
  constexpr std::pair<std::string_view, std::string_view> kOwnFields[] = {
      {"arrive", "Trip::arrive"},          {"blocked", "Trip::blocked"},
      {"reserved", "Trip::reserved"},      {"closed", "Grid::add_closure"},
      {"return", "Trip::return_to_start"}, {"max-cost", "FieldOptions::max_cost"},
      {"legend", "Legend::add"},           {"set", "the numbers of RuleFile::add_to"}};
  for (const auto& [name, field] : kOwnFields) {
    if (name == option.name) return std::string(field);
  }
  return (option.is_rule()                       ? "Rules::"
          : option.group == core::Group::limits  ? "Limits::"
          : option.group == core::Group::reading ? "MapOptions::"
                                                 : "Marks::") +
         option.keyword();
}

std::string name_in_library(const Mention& mention) {
  const core::Option* option = core::find_option(mention.option);
  if (option == nullptr) return std::string(mention.option);
  std::string name = mention.values.empty() ? field_of(*option) : "";
  for (const std::string& value : mention.values) {
    const std::size_t equals = value.find('=');
    if (option->type == core::Type::choice) {
      name = type_of(*option) + "::" + value;
      std::ranges::replace(name, '-', '_');
    } else if (option->name == "legend") {
      name += (name.empty() ? "Legend::add(Kind::" : ".add(Kind::") + value.substr(0, equals) +
              ", \"" + value.substr(equals + 1) + "\")";
    } else {
      name += (name.empty() ? "" : " ") + field_of(*option) + " " + value;
    }
  }
  return name;
}

}  // namespace

Message::Message(const char* words) : Message(std::string(words)) {}
Message::Message(std::string_view words) : Message(std::string(words)) {}
Message::Message(std::string words) {
  if (!words.empty()) parts_.emplace_back(std::move(words));
}
Message::Message(Mention mention) { parts_.emplace_back(std::move(mention)); }
Message::Message(Cell cell) : parts_{cell} {}
Message::Message(FirstCoordinate first) : parts_{first} {}

Message& Message::operator+=(const Message& more) {
  // A message may be added to itself, and its parts must not move meanwhile.
  parts_.reserve(parts_.size() + more.parts_.size());
  std::copy_n(more.parts_.begin(), more.parts_.size(), std::back_inserter(parts_));
  return *this;
}

std::string Message::text(const Spelling& spelling) const {
  std::string text;
  for (const Part& part : parts_) {
    if (const auto* words = std::get_if<std::string>(&part)) {
      text += *words;
    } else if (const auto* cell = std::get_if<Cell>(&part)) {
      text += spelling.cell ? spelling.cell(*cell) : to_string(*cell);
    } else if (const auto* mention = std::get_if<Mention>(&part)) {
      const std::string name =
          spelling.option ? spelling.option(*mention) : name_in_library(*mention);
      if (!name.empty()) text.append(mention->lead).append(name);
    } else {
      text += spelling.first_coordinate;
    }
  }
  return text;
}

}  // namespace gridroute
