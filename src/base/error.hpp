#pragma once

#include <concepts>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>
#include <utility>

namespace beamkit {

// In the order of the codes in bindings/js/runtime/error.ts.
enum class ErrorCode : std::uint8_t {
  invalidOption,
  invalidScores,
  invalidModel,
  noHypothesis,
  limit,
  unsupported,
  internal
};

class Error : public std::exception {
 public:
  Error(ErrorCode code, std::string message) : code_(code), message_(std::move(message)) {}
  ErrorCode code() const noexcept { return code_; }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  ErrorCode code_;
  std::string message_;
};

// What to tell the user of an exception. The views last as long as it is being handled.
struct Failure {
  ErrorCode code;
  std::string_view message;
  // The standard library's own words, to follow the message.
  std::string_view cause;
};

// Call inside a catch block. It needs no memory, which may have run out.
Failure currentFailure() noexcept;

namespace detail {

// One piece of a message. Erasing the types keeps every `fail` call small in the module.
class MessagePart {
 public:
  MessagePart(const char* text) : text_(text) {}
  MessagePart(std::string_view text) : text_(text) {}
  MessagePart(const std::string& text) : text_(text) {}
  MessagePart(std::integral auto number) : number_(static_cast<long long>(number)), isNumber_(true) {}
  void appendTo(std::string& message) const;

 private:
  std::string_view text_;
  long long number_ = 0;
  bool isNumber_ = false;
};

[[noreturn]] void throwError(ErrorCode code, std::initializer_list<MessagePart> parts);

}  // namespace detail

// Throws an Error whose message joins the parts: text and whole numbers.
template <class... Parts>
[[noreturn]] void fail(ErrorCode code, const Parts&... parts) {
  detail::throwError(code, {detail::MessagePart(parts)...});
}

}  // namespace beamkit
