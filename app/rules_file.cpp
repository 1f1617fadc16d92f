#include "rules_file.hpp"

#include "formats/lines.hpp"
#include "formats/plain_text.hpp"
#include "output/flag_names.hpp"
#include "text/wording.hpp"

namespace gridroute::app {

problems::Problem read_problem_file(const io::Input& input) {
  const std::string& name = input.name();
  return with_flags(
      [&] {
        std::string storage;
        return language::read_problem(formats::decode_text(input.bytes(), storage),
                                      name.substr(name.rfind('/') + 1));
      },
      name);
}

std::optional<RulesFile> rules_file_from(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("--rules");
  if (!path) {
    if (arguments.has("--set")) throw InputError("--set gives a number to the file of --rules");
    return std::nullopt;
  }
  const io::Input input(*path);
  RulesFile file{input.name(), read_problem_file(input)};
  for (const std::string& setting : arguments.texts("--set")) {
    const std::size_t equals = setting.find('=');
    const auto value = equals == std::string::npos
                           ? std::nullopt
                           : formats::whole_number(setting.substr(equals + 1));
    if (!value)
      throw InputError("--set takes a name and a whole number, as in K=3, not " +
                       text::excerpt(setting));
    file.numbers[setting.substr(0, equals)] = *value;
  }
  return file;
}

}  // namespace gridroute::app
