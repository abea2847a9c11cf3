#pragma once

#include <memory>

#include "grammar/grammar.hpp"

namespace beamkit {

// What a JavaScript Grammar holds. Searches share the grammar, so it outlives the handle's disposal.
struct GrammarHandle {
  std::shared_ptr<const Grammar> grammar;
};

}  // namespace beamkit
