#include <memory>
#include <span>
#include <utility>

#include "grammar/json/json_automaton.hpp"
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

void readShape(TableReader& reader, grammar::Shape& shape) {
  shape.type = static_cast<grammar::JsonType>(reader.number());
  for (std::uint32_t* field : {&shape.rule, &shape.least, &shape.most, &shape.rest, &shape.hit, &shape.leastHits,
                               &shape.mostHits, &shape.ordered, &shape.named, &shape.offered}) {
    *field = reader.number();
  }
  shape.unique = reader.number() != 0;
  for (grammar::Ids* list : {&shape.unless, &shape.keys, &shape.values, &shape.required}) *list = reader.list();
}

grammar::ShapeTable readShapes(Numbers numbers, TextList decimals) {
  TableReader reader(numbers);
  grammar::ShapeTable table;
  table.shapes = std::vector<grammar::Shape>(reader.number());
  for (grammar::Shape& shape : table.shapes) readShape(reader, shape);
  table.values = std::vector<grammar::Ids>(reader.number());
  for (grammar::Ids& value : table.values) value = reader.list();
  const std::vector<std::string_view> texts = decimals.views();
  const auto decimal = [&] { return grammar::decimalOf(texts[reader.number()]); };
  table.numbers = std::vector<grammar::NumberRule>(reader.number());
  for (grammar::NumberRule& rule : table.numbers) {
    for (grammar::Bound* bound : {&rule.min, &rule.max}) *bound = {decimal(), reader.number() != 0};
    rule.step = decimal();
    rule.digitsOnly = reader.number() != 0;
    rule.nonSteps = std::vector<grammar::Decimal>(reader.number());
    for (grammar::Decimal& step : rule.nonSteps) step = decimal();
  }
  return table;
}

GrammarHandle* share(std::unique_ptr<grammar::Automaton> automaton) {
  return new GrammarHandle{std::make_shared<const Grammar>(std::move(automaton))};
}

GrammarHandle* fromPattern(Numbers patterns, TextList texts, std::uint32_t root) {
  return share(grammar::textAutomaton(readPatterns(patterns, texts), root));
}

GrammarHandle* fromShapes(Numbers patterns, TextList texts, Numbers shapes, TextList decimals) {
  return share(grammar::jsonAutomaton(readPatterns(patterns, texts), readShapes(shapes, decimals)));
}

bool matches(const GrammarHandle& handle, std::string_view text) { return handle.value->matches(text); }

bool isEmpty(const GrammarHandle& handle) { return handle.value->distance(handle.value->start()) == Grammar::never; }

}  // namespace

EMSCRIPTEN_BINDINGS(grammar) {
  emscripten::class_<GrammarHandle>("Grammar")
      .class_function("fromPattern", guarded<&fromPattern>, owned)
      .class_function("fromShapes", guarded<&fromShapes>, owned)
      .function("matches", guarded<&matches>)
      .function("isEmpty", guarded<&isEmpty>);
}

}  // namespace beamkit::bindings
