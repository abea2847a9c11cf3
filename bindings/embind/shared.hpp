#pragma once

#include <memory>

namespace beamkit::bindings {

// Something compiled once, which JavaScript holds. Searches share it, so it outlives the handle's disposal.
template <class Value>
struct Shared {
  std::shared_ptr<const Value> value;
};

}  // namespace beamkit::bindings
