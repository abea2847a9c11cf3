#pragma once

#include <memory>

#include "lm/ngram_model.hpp"

namespace beamkit {

// What a JavaScript NgramModel holds. Decoders share the model, so it outlives the handle's disposal.
struct NgramHandle {
  std::shared_ptr<const NgramModel> model;
};

}  // namespace beamkit
