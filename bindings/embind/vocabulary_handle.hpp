#pragma once

#include "shared.hpp"
#include "text/token_texts.hpp"

namespace beamkit::bindings {

using VocabularyHandle = Shared<TokenTexts>;

}  // namespace beamkit::bindings
