#pragma once

#include <memory>

#include "text/token_texts.hpp"

namespace beamkit::bindings {

// Something compiled once, which JavaScript holds. Searches share it, so it outlives the handle's disposal.
template <class Value>
struct Shared {
  std::shared_ptr<const Value> value;
};

using VocabularyHandle = Shared<TokenTexts>;

}  // namespace beamkit::bindings
