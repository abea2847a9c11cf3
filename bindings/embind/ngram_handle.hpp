#pragma once

#include <memory>

#include "lm/ngram_model.hpp"

namespace beamkit {

class SharedModel;

// What a JavaScript NgramModel holds. Decoders share the model, so it outlives the handle's disposal.
struct NgramHandle {
  std::shared_ptr<const NgramModel> model;
  // Made by the first decoder that uses the model.
  mutable std::shared_ptr<SharedModel> forDecoders = nullptr;
};

}  // namespace beamkit
