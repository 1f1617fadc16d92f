#include "errors.hpp"

#include "request/options.hpp"
#include "text/missing.hpp"

namespace gridroute::python {
namespace {

std::string name_in_python(const Mention& mention) {
  const core::Option* option = core::find_option(mention.option);
  std::string values;
  for (const std::string& value : mention.values) {
    const std::size_t equals = value.find('=');
    if (equals == std::string::npos)
      return keyword_of(mention.option) + "=" +
             (option->is_number() ||
                      (option->type == core::Type::size && value.find('x') == std::string::npos)
                  ? value
                  : '"' + value + '"');
    values += (values.empty() ? "={\"" : ", \"") + value.substr(0, equals) + "\": \"" +
              value.substr(equals + 1) + '"';
  }
  return keyword_of(mention.option) + values + (values.empty() ? "" : "}");
}

template <typename Kind>
bool is(const Error& error) {
  return dynamic_cast<const Kind*>(&error) != nullptr;
}

}  // namespace

std::string keyword_of(std::string_view option) {
  constexpr std::pair<std::string_view, const char*> kOwnNames[] = {{"from", "start"},
                                                                    {"to", "goal"},
                                                                    {"return", "return_to_start"},
                                                                    {"problem", "answer()"},
                                                                    {"problems", "problems()"}};
  for (const auto& [name, own] : kOwnNames) {
    if (name == option) return own;
  }
  return core::Option{option}.keyword();
}

std::string spelt(const Message& message, const formats::Frame& frame) {
  return message.text(request::spelling_in(frame, name_in_python));
}

void raise(const Error& error, const formats::Frame& frame) {
  const char* const kind = is<InputError>(error)             ? "InputError"
                           : is<LimitError>(error)           ? "LimitError"
                           : is<Stopped>(error)              ? "Stopped"
                           : is<text::MissingLibrary>(error) ? "MissingLibrary"
                                                             : "Error";
  const std::string words = spelt(error.full_message(), frame);
  const nb::object message =
      nb::bytes(words.data(), words.size()).attr("decode")("utf-8", "backslashreplace");
  PyErr_SetObject(nb::module_::import_("gridroute._errors").attr(kind).ptr(), message.ptr());
}

}  // namespace gridroute::python
