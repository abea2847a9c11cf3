// Fuzzes the automata with random walks through random grammars. Which texts match is checked against RegExp and Ajv
// in tests/js; this checks what the searches rely on.
#include "grammar/grammar.hpp"

#include <cstdlib>

#include "grammar/json/json_automaton.hpp"
#include "grammar/random_tables.hpp"
#include "grammar/text_automaton.hpp"
#include "text/utf8.hpp"

namespace beamkit::testing {
namespace {

unsigned runs(unsigned usual) {
  const char* setting = std::getenv("TEST_RUNS");
  return setting ? static_cast<unsigned>(std::stoul(setting)) : usual;
}

struct Tally {
  unsigned states = 0;
  unsigned withoutEnding = 0;
};

// With `exact`, no next byte may lead to a shorter ending than `distance` promised.
void walk(const Grammar& grammar, unsigned seed, bool exact, Tally& tally) {
  Random random(seed);
  Grammar::State state = grammar.start();
  std::string text;
  while (text.size() < 30) {
    CAPTURE(seed, text);
    const std::uint32_t distance = grammar.distance(state);
    const Grammar::ByteSet promised = grammar.nextBytes(state);
    Grammar::ByteSet allowed;
    std::string choices;
    std::uint32_t nearest = never;
    for (unsigned byte = 0; byte < 256; ++byte) {
      Grammar::State next = state;
      if (!grammar.step(next, static_cast<std::uint8_t>(byte))) continue;
      allowed[byte] = true;
      nearest = std::min(nearest, grammar.distance(next));
      const bool telling = std::string_view("\"\\abu[]{},:d8").find(static_cast<char>(byte)) != std::string_view::npos;
      choices.append(telling ? 30 : 1, static_cast<char>(byte));
    }
    REQUIRE((allowed & ~promised).none());
    REQUIRE(grammar.accepts(state) == (distance == 0));
    if (distance == never) {
      REQUIRE((text.empty() && allowed.none()));
      return;
    }
    ++tally.states;
    const std::string ending = grammar.shortestEnding(state);
    CAPTURE(ending, distance, nearest);
    if (distance > 0 && ending.empty()) {
      ++tally.withoutEnding;
      return;
    }
    REQUIRE(ending.size() <= distance);
    REQUIRE(grammar.matches(text + ending));
    REQUIRE(isUtf8(text + ending));
    if (distance > 0) REQUIRE((exact ? nearest + 1 == distance : nearest < distance));
    if (choices.empty()) return;
    text += choices[random.below(choices.size())];
    REQUIRE(grammar.step(state, static_cast<std::uint8_t>(text.back())));
  }
}

Tally walkJson(unsigned count, bool hard) {
  Tally tally;
  for (unsigned seed = 0; seed < count; ++seed) {
    RandomTables tables(seed);
    tables.addValues(4, hard);
    walk(Grammar(grammar::jsonAutomaton(tables.patterns, tables.shapes)), seed, false, tally);
  }
  REQUIRE(tally.states > 3 * count);
  return tally;
}

}  // namespace

TEST_CASE("every state of a pattern knows its shortest ending", "[grammar]") {
  Tally tally;
  for (unsigned seed = 0; seed < runs(400); ++seed) {
    RandomTables tables(seed);
    const std::uint32_t root = tables.wholePattern();
    walk(Grammar(grammar::textAutomaton(tables.patterns, root)), seed, true, tally);
  }
  REQUIRE(tally.states > runs(400));
  REQUIRE(tally.withoutEnding == 0);
}

TEST_CASE("every state of a schema has an ending that gets nearer", "[grammar]") {
  REQUIRE(walkJson(runs(150), false).withoutEnding == 0);
}

TEST_CASE("under negations and uniqueness, an ending that is found is right, and one nearly always is", "[grammar]") {
  REQUIRE(walkJson(runs(40), true).withoutEnding <= runs(40) / 8);
}

TEST_CASE("a state outlives the cache, and a refused step leaves it alone", "[grammar]") {
  grammar::PatternTable table;
  table.sets = {{'a', 'b'}};
  table.nodes = {{PatternKind::set}, {PatternKind::repeat, 0, 50'000, 50'000}};
  const Grammar grammar(grammar::textAutomaton(table, 1));
  Grammar::State early = grammar.start();
  REQUIRE(grammar.step(early, "aaa"));
  REQUIRE(grammar.matches(std::string(50'000, 'a')));
  REQUIRE_FALSE(grammar.step(early, "aab"));
  REQUIRE(grammar.distance(early) == 49'997);
  Grammar::State again = grammar.start();
  REQUIRE(grammar.step(again, "aaa"));
  REQUIRE(again == early);
}

}  // namespace beamkit::testing
