// The engine of the npm package: its operations, and the names in its messages.
#include <cctype>

#include "formats/plain_text.hpp"
#include "operations.hpp"
#include "query.hpp"
#include "text/wording.hpp"

namespace gridroute::javascript {
namespace {

std::string name_of(std::string_view option) {
  constexpr std::pair<std::string_view, const char*> kOwnNames[] = {
      {"from", "start"}, {"to", "goal"}, {"return", "returnToStart"}, {"problem", "answer()"}};
  for (const auto& [name, own] : kOwnNames) {
    if (name == option) return own;
  }
  std::string name(option);
  for (std::size_t dash = 0; (dash = name.find('-')) != std::string::npos;)
    name.replace(dash, 2, 1, static_cast<char>(std::toupper(name[dash + 1])));
  return name;
}

std::string name_in_javascript(const Mention& mention) {
  if (mention.values.empty()) return name_of(mention.option);
  const std::string& value = mention.values[0];
  const bool is_number = std::isdigit(static_cast<unsigned char>(value[0])) != 0;
  return name_of(mention.option) + ": " + (is_number ? value : '"' + value + '"');
}

void list_options() {
  for (const core::Option& row : core::kOptions) {
    give(name_of(row.name));
    give(static_cast<double>(row.type));
    give(static_cast<double>(row.group));
    give((row.fronts & core::kPackages) != 0 || row.group == core::Group::ends ? 1.0 : 0.0);
    give(row.value);
    give(row.sentence());
  }
}

void suggest() {
  const std::string word = take_bytes();
  std::vector<std::string> known(take_int());
  for (std::string& name : known) name = take_bytes();
  give(text::did_you_mean(word, std::vector<std::string_view>(known.begin(), known.end())));
}

void declare() {
  std::string storage;
  const std::string bytes = take_bytes();
  give_held(language::read_problem(formats::decode_text(bytes, storage), take_bytes()), 1e5);
}

}  // namespace

Held* take_address() {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript has only numbers.
  return reinterpret_cast<Held*>(static_cast<std::uintptr_t>(take_number()));
}

void give_address(std::unique_ptr<Held> held, double bytes) {
  give(static_cast<double>(reinterpret_cast<std::uintptr_t>(held.release())));
  give(bytes);
}

}  // namespace gridroute::javascript

namespace gridroute::wasm {

std::span<const Operation> operations() {
  using namespace javascript;
  static const std::vector<Operation> all = [] {
    std::vector<Operation> list{{"options", list_options},
                                {"suggest", suggest},
                                {"declare", declare},
                                {"free", [] { delete take_address(); }}};
    for (const auto more : {grid_operations(), question_operations()})
      list.insert(list.end(), more.begin(), more.end());
    return list;
  }();
  return all;
}

std::string spelt(const Message& message) {
  Spelling spelling{javascript::name_in_javascript};
  if (javascript::is_xy) {
    spelling.cell = [](Cell cell) { return to_string(Cell{cell.col, cell.row}); };
    spelling.first_coordinate = "x";
  }
  return message.text(spelling);
}

}  // namespace gridroute::wasm
