#include "base/error.hpp"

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
