#include "grammar/grammar.hpp"

#include <utility>

#include "grammar/text_automaton.hpp"

namespace beamkit {

using grammar::Position;
using grammar::Ref;

Grammar::Grammar(std::unique_ptr<grammar::Automaton> automaton) : automaton_(std::move(automaton)) {
  start_.position_ = automaton_->start();
  findShortestText();
}

std::shared_ptr<const Grammar> Grammar::choices(std::vector<std::string> texts) {
  grammar::PatternTable table;
  table.nodes.push_back({grammar::PatternKind::texts, 0, static_cast<std::uint32_t>(texts.size())});
  table.texts = std::move(texts);
  return std::make_shared<const Grammar>(grammar::textAutomaton(std::move(table), 0));
}

const Position* Grammar::follow(const Position& from, std::uint8_t byte) const {
  if (from.refused[byte]) return nullptr;
  if (from.wayOut && from.wayOutByte == byte) return from.wayOut.get();
  if (const auto* entry = cache_.find(from, byte)) return static_cast<const Position*>(entry->to.get());
  return followAfresh(from, byte);
}

[[gnu::noinline]] const Position* Grammar::followAfresh(const Position& from, std::uint8_t byte) const {
  const Ref<Position> to = automaton_->next(from, {reinterpret_cast<const char*>(&byte), 1});
  if (!to) {
    from.refused[byte] = true;
    return nullptr;
  }
  // Inside a free string, every byte leads back to the same position.
  const Position* shared = to->key == from.key ? &from : to.get();
  cache_.add(from, byte, shared);
  return shared;
}

Ref<Position> Grammar::followAll(const Position& from, std::string_view bytes) const {
  const Position* position = &from;
  for (; position && !bytes.empty(); bytes.remove_prefix(1)) {
    if (position->isFleeting && !position->wayOut) return automaton_->next(*position, bytes);
    position = follow(*position, static_cast<std::uint8_t>(bytes[0]));
  }
  return position;
}

bool Grammar::step(State& state, std::string_view bytes) const {
  Ref<Position> to = followAll(*state.position_, bytes);
  if (!to || (to->cost.known == never && distanceOf(*to) == never)) return false;
  state.position_ = std::move(to);
  return true;
}

bool Grammar::matches(std::string_view text) const {
  const Ref<Position> end = followAll(*start_.position_, text);
  return end && end->cost.known == 0;
}

Grammar::ByteSet Grammar::nextBytes(const State& state) const {
  return automaton_->candidates(*state.position_) & ~state.position_->refused;
}

}  // namespace beamkit
