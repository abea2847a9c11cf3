#include "base/error.hpp"

#include <new>
#include <stdexcept>

namespace beamkit {

Failure currentFailure() noexcept {
  constexpr std::string_view outOfMemory =
      "Out of memory: the job needs more than the WebAssembly heap can hold (2 GiB at most)";
  try {
    throw;
  } catch (const Error& error) {
    return {error.code(), error.what(), {}};
  } catch (const std::bad_alloc&) {
    return {ErrorCode::limit, outOfMemory, {}};
  } catch (const std::length_error&) {
    // A container was asked to outgrow the address space.
    return {ErrorCode::limit, outOfMemory, {}};
  } catch (const std::exception& error) {
    return {ErrorCode::internal, "A fault in beamkit itself, worth reporting: ", error.what()};
  }
}

}  // namespace beamkit

namespace beamkit::detail {

void MessagePart::appendTo(std::string& message) const {
  if (isNumber_) {
    message += std::to_string(number_);
  } else {
    message += text_;
  }
}

void throwError(ErrorCode code, std::initializer_list<MessagePart> parts) {
  std::string message;
  for (const MessagePart& part : parts) part.appendTo(message);
  throw Error(code, std::move(message));
}

}  // namespace beamkit::detail
