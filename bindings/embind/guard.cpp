#include "guard.hpp"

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

void remember(ErrorCode code, std::string_view message, std::string_view cause) {
  pending.code = static_cast<std::int32_t>(code);
  std::size_t length = message.copy(pending.message.data(), pending.message.size());
  length += cause.copy(pending.message.data() + length, pending.message.size() - length);
  pending.length = static_cast<std::int32_t>(length);
}

std::uintptr_t pendingErrorAddress() { return reinterpret_cast<std::uintptr_t>(&pending); }

}  // namespace

void rememberError() noexcept {
  const Failure failure = currentFailure();
  remember(failure.code, failure.message, failure.cause);
}

EMSCRIPTEN_BINDINGS(guard) { emscripten::function("pendingErrorAddress", &pendingErrorAddress); }

}  // namespace beamkit::bindings
