#pragma once

#include "grammar/grammar.hpp"
#include "shared.hpp"

namespace beamkit::bindings {

using GrammarHandle = Shared<Grammar>;

}  // namespace beamkit::bindings
