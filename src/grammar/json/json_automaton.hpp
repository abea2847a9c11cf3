#pragma once

#include <memory>

#include "grammar/automaton.hpp"
#include "grammar/json/shapes.hpp"
#include "grammar/pattern/table.hpp"

namespace beamkit::grammar {

// The JSON texts of the table's first value.
std::unique_ptr<Automaton> jsonAutomaton(PatternTable patterns, ShapeTable shapes);

}  // namespace beamkit::grammar
