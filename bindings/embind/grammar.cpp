#include <memory>
#include <span>
#include <utility>

#include "grammar/text_automaton.hpp"
#include "grammar_handle.hpp"
#include "guard.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

using Numbers = std::span<const Token>;

// Reads what the tables in bindings/js/grammar write: numbers, and lists that begin with their length.
class TableReader {
 public:
  explicit TableReader(Numbers numbers) : next_(numbers.data()) {}
  std::uint32_t number() { return static_cast<std::uint32_t>(*next_++); }
  std::vector<std::uint32_t> list() {
    std::vector<std::uint32_t> items(number());
    for (std::uint32_t& item : items) item = number();
    return items;
  }

 private:
  const Token* next_;
};

grammar::PatternTable readPatterns(Numbers numbers, TextList texts) {
  TableReader reader(numbers);
  grammar::PatternTable table;
  table.nodes = std::vector<grammar::PatternNode>(reader.number());
  for (grammar::PatternNode& node : table.nodes) {
    node = {static_cast<grammar::PatternKind>(reader.number()), reader.number(), reader.number(), reader.number()};
  }
  table.sets = std::vector<grammar::CharSet>(reader.number());
  for (grammar::CharSet& set : table.sets) set = reader.list();
  table.texts = texts.strings();
  return table;
}

GrammarHandle* share(std::unique_ptr<grammar::Automaton> automaton) {
  return new GrammarHandle{std::make_shared<const Grammar>(std::move(automaton))};
}

GrammarHandle* fromPattern(Numbers patterns, TextList texts, std::uint32_t root) {
  return share(grammar::textAutomaton(readPatterns(patterns, texts), root));
}

bool matches(const GrammarHandle& handle, std::string_view text) { return handle.grammar->matches(text); }

bool isEmpty(const GrammarHandle& handle) {
  return handle.grammar->distance(handle.grammar->start()) == Grammar::never;
}

}  // namespace

EMSCRIPTEN_BINDINGS(grammar) {
  emscripten::class_<GrammarHandle>("Grammar")
      .class_function("fromPattern", guarded<&fromPattern>, owned)
      .function("matches", guarded<&matches>)
      .function("isEmpty", guarded<&isEmpty>);
}

}  // namespace beamkit::bindings
