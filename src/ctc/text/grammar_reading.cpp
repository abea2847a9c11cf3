#include "ctc/text/grammar_reading.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "text/letter_case.hpp"
#include "text/utf8.hpp"

namespace beamkit {
namespace {

// Most grammars forget a letter's case at once. One that remembers, for unique keys say, would double them each time.
constexpr std::size_t mostStates = 16;

}  // namespace

GrammarReading::Shared GrammarReading::start(const Grammar& grammar) {
  auto reading = std::make_shared<GrammarReading>();
  reading->states_.push_back(grammar.start());
  reading->accepted_ = grammar.accepts(grammar.start());
  reading->measure(grammar);
  return reading;
}

GrammarReading::Shared GrammarReading::after(const Label& label, const Grammar& grammar, bool ignoresCase) const {
  GrammarReading next = *this;
  if (label.opensWord) next.readSpace(grammar);
  if (!label.text.empty()) {
    if (ignoresCase && isUtf8(label.text)) {
      for (const char32_t character : decodeUtf8(label.text)) next.readEitherCase(character, grammar);
    } else {
      next.read(label.text, {}, grammar);
    }
    next.betweenWords_ = false;
    next.accepted_ = std::ranges::any_of(next.states_, [&](const auto& state) { return grammar.accepts(state); });
  }
  if (label.closesWord) next.readSpace(grammar);
  if (next.states_.empty() && !next.accepted_) return nullptr;
  next.measure(grammar);
  return std::make_shared<GrammarReading>(std::move(next));
}

void GrammarReading::readSpace(const Grammar& grammar) {
  if (!std::exchange(betweenWords_, true)) read(" ", {}, grammar);
}

void GrammarReading::readEitherCase(char32_t character, const Grammar& grammar) {
  const char32_t other = inOtherCase(character);
  read(encodeUtf8({&character, 1}), other == character ? "" : encodeUtf8({&other, 1}), grammar);
}

void GrammarReading::read(std::string_view bytes, std::string_view otherBytes, const Grammar& grammar) {
  std::vector<Grammar::State> reached;
  for (const std::string_view way : {bytes, otherBytes}) {
    for (Grammar::State state : states_) {
      if (way.empty() || reached.size() == mostStates || !grammar.step(state, way)) continue;
      if (std::ranges::find(reached, state) == reached.end()) reached.push_back(std::move(state));
    }
  }
  states_.swap(reached);
}

void GrammarReading::measure(const Grammar& grammar) {
  distance_ = accepted_ ? 0 : Grammar::never;
  key_ = (betweenWords_ ? 2 : 0) + (accepted_ ? 1 : 0);
  for (const Grammar::State& state : states_) {
    distance_ = std::min(distance_, std::max(grammar.distance(state), 1U));
    key_ += hashWith(0, state.key());
  }
}

Grammar::ByteSet GrammarReading::nextBytes(const Grammar& grammar, bool ignoresCase) const {
  Grammar::ByteSet bytes;
  for (const Grammar::State& state : states_) bytes |= grammar.nextBytes(state);
  if (!ignoresCase) return bytes;
  for (std::size_t upper = 'A'; upper <= 'Z'; ++upper)
    bytes[upper] = bytes[upper | 0x20] = bytes[upper] || bytes[upper | 0x20];
  // Beyond ASCII, the two cases of a letter may start with different bytes.
  return (bytes >> 0xc0).any() ? bytes | Grammar::ByteSet().set() << 0xc0 : bytes;
}

}  // namespace beamkit
