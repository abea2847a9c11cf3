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

void remember(ErrorCode code, std::string_view message) {
  pending.code = static_cast<std::int32_t>(code);
  pending.length = static_cast<std::int32_t>(std::min(message.size(), pending.message.size()));
  std::copy_n(message.begin(), pending.length, pending.message.begin());
}

std::uintptr_t pendingErrorAddress() { return reinterpret_cast<std::uintptr_t>(&pending); }

}  // namespace

void rememberError() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    remember(error.code(), error.what());
  } catch (...) {
    // The standard library throws only when a container cannot grow.
    remember(ErrorCode::limit, "Out of memory: the job needs more than the WebAssembly heap can hold (2 GiB at most)");
  }
}

EMSCRIPTEN_BINDINGS(guard) { emscripten::function("pendingErrorAddress", &pendingErrorAddress); }

}  // namespace beamkit::bindings
