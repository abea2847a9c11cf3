#pragma once

#include <cstdint>
#include <memory>

#include "grammar/automaton.hpp"
#include "grammar/pattern/table.hpp"

namespace beamkit::grammar {

// The UTF-8 texts that the node `root` matches as a whole.
std::unique_ptr<Automaton> textAutomaton(PatternTable table, std::uint32_t root);

}  // namespace beamkit::grammar
