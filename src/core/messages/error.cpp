#include <gridroute/error.hpp>

namespace gridroute {
namespace {

std::string place_prefix(Place place) {
  if (place.line == 0) return "";
  std::string text = "line " + std::to_string(place.line);
  if (place.column != 0) text += ", column " + std::to_string(place.column);
  return text + ": ";
}

}  // namespace

struct Error::Messages {
  Message full;
  Message cause;
  std::string cause_text = cause.text();
};

Error::Error(Message cause, Place place)
    : std::runtime_error(place_prefix(place) + cause.text()),
      messages_(
          std::make_shared<Messages>(Messages{place_prefix(place) + cause, std::move(cause)})),
      place_(place) {}

const Message& Error::message() const noexcept { return messages_->cause; }
const char* Error::cause() const noexcept { return messages_->cause_text.c_str(); }
const Message& Error::full_message() const noexcept { return messages_->full; }

void Error::add_source(const Message& source) {
  if (source.empty()) return;
  messages_ = std::make_shared<Messages>(Messages{source + ": " + full_message(), message()});
  std::runtime_error::operator=(std::runtime_error(full_message().text()));
}

}  // namespace gridroute
