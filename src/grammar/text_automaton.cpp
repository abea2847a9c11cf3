#include "grammar/text_automaton.hpp"

#include <utility>

#include "base/hash.hpp"
#include "grammar/pattern/matcher.hpp"

namespace beamkit::grammar {
namespace {

struct TextPosition : Position {
  TextPosition(Ref<Term> rest, CharReader partialChar, Cost toEnd) : term(std::move(rest)), reader(partialChar) {
    key = hashWith(term.key(), reader.key());
    cost = toEnd;
  }
  std::size_t weight() const override { return sizeof(TextPosition) + (term ? term->weight() : 0); }

  Ref<Term> term;
  CharReader reader;
};

class TextAutomaton : public Automaton {
 public:
  TextAutomaton(PatternTable table, std::uint32_t root) : matcher_(std::move(table), Encoding::utf8), root_(root) {}

  Ref<Position> start() override {
    const Ref<Term> term = matcher_.start(root_);
    return new TextPosition(term, {}, term ? term->cost : Cost{});
  }

  Ref<Position> next(const Position& from, std::string_view bytes) override {
    const auto& position = static_cast<const TextPosition&>(from);
    CharReader reader = position.reader;
    const CharReader::Result result = reader.read(static_cast<std::uint8_t>(bytes[0]), Encoding::utf8);
    if (!position.term || result == CharReader::Result::refused) return nullptr;
    if (result == CharReader::Result::partial) {
      const Cost cost = matcher_.costWithin(*position.term, reader);
      return cost.possible() ? new TextPosition(position.term, reader, cost) : nullptr;
    }
    const Ref<Term> term = matcher_.step(*position.term, reader.take());
    return term ? new TextPosition(term, reader, term->cost) : nullptr;
  }

  ByteSet candidates(const Position& from) override {
    const auto& position = static_cast<const TextPosition&>(from);
    if (!position.term) return {};
    return position.reader.betweenChars() ? matcher_.firstBytes(*position.term) : position.reader.candidates();
  }

 private:
  Matcher matcher_;
  std::uint32_t root_;
};

}  // namespace

std::unique_ptr<Automaton> textAutomaton(PatternTable table, std::uint32_t root) {
  return std::make_unique<TextAutomaton>(std::move(table), root);
}

}  // namespace beamkit::grammar
