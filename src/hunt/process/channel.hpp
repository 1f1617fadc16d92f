// The messages between a Runner and its supervisor. Both ends are the same binary.
#pragma once

#include <sys/socket.h>

#include <cerrno>
#include <cstddef>
#include <string>
#include <type_traits>

#include "hunt/process/process.hpp"

namespace gridroute::hunt {

enum class Launch : char { run, cancel };

/// One end of a socket. Once the other end is gone, `good()` is false and nothing else happens.
class Channel {
 public:
  explicit Channel(int socket) : socket_(socket) {}

  [[nodiscard]] bool good() const { return good_; }

  template <class... Values>
  void put(const Values&... values) {
    (put_one(values), ...);
  }
  template <class... Values>
  void get(Values&... values) {
    (get_one(values), ...);
  }

 private:
  template <class Value>
  void put_one(const Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      send_bytes(&value, sizeof value);
    } else {
      put_one(value.size());
      if constexpr (std::is_same_v<Value, std::string>) {
        send_bytes(value.data(), value.size());
      } else {
        for (const auto& item : value) put_one(item);
      }
    }
  }

  template <class Value>
  void get_one(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      receive_bytes(&value, sizeof value);
    } else {
      std::size_t size = 0;
      get_one(size);
      value.resize(good_ ? size : 0);
      if constexpr (std::is_same_v<Value, std::string>) {
        receive_bytes(value.data(), value.size());
      } else {
        for (auto& item : value) get_one(item);
      }
    }
  }

  void send_bytes(const void* data, std::size_t size) {
    for (std::size_t done = 0; good_ && done < size;) {
      done +=
          moved(send(socket_, static_cast<const char*>(data) + done, size - done, MSG_NOSIGNAL));
    }
  }
  void receive_bytes(void* data, std::size_t size) {
    for (std::size_t done = 0; good_ && done < size;) {
      done += moved(recv(socket_, static_cast<char*>(data) + done, size - done, 0));
    }
  }
  std::size_t moved(ssize_t result) {
    if (result > 0) return static_cast<std::size_t>(result);
    good_ = result < 0 && errno == EINTR;
    return 0;
  }

  int socket_;
  bool good_ = true;
};

/// The supervisor's whole life: serves requests on `socket` until it closes.
[[noreturn]] void serve_as_supervisor(int socket) noexcept;

}  // namespace gridroute::hunt
