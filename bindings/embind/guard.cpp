#include "guard.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/error.hpp"

namespace beamkit::bindings {
namespace {

// Of fixed size, because recording that memory has run out must not need any.
struct PendingError {
  std::int32_t code = -1;
  std::int32_t length = 0;
  std::array<char, 1024> message{};
} pending;

void append(std::string_view text) {
  const std::size_t length = std::min(text.size(), pending.message.size() - pending.length);
  std::copy_n(text.begin(), length, pending.message.begin() + pending.length);
  pending.length += static_cast<std::int32_t>(length);
}

std::uintptr_t pendingErrorAddress() { return reinterpret_cast<std::uintptr_t>(&pending); }

}  // namespace

void rememberError() noexcept {
  const Failure failure = currentFailure();
  pending.code = static_cast<std::int32_t>(failure.code);
  pending.length = 0;
  append(failure.message);
  append(failure.cause);
}

EMSCRIPTEN_BINDINGS(guard) { emscripten::function("pendingErrorAddress", &pendingErrorAddress); }

}  // namespace beamkit::bindings
