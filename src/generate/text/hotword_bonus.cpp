#include "generate/text/hotword_bonus.hpp"

#include <algorithm>
#include <utility>

#include "base/top_k.hpp"

namespace beamkit {
namespace {

constexpr std::uint64_t anyContext = 0;

void sortByMost(std::vector<Raise>& raises) {
  std::vector<Candidate> order;
  order.reserve(raises.size());
  for (const Raise& raise : raises) order.push_back({.score = raise.most, .token = raise.token});
  sortByRank(order);
  for (std::size_t i = 0; i < order.size(); ++i) raises[i] = {order[i].token, static_cast<float>(order[i].score)};
}

}  // namespace

HotwordBonus::HotwordBonus(std::span<const std::string> texts, std::span<const double> weights,
                           std::shared_ptr<const TokenTexts> tokens)
    : words_(texts),
      tokens_(std::move(tokens)),
      prices_(words_, weights, *tokens_),
      listOfNode_(words_.matcher().size()) {
  // From the root, which is the inside of a word that matches nothing, a token can only open a hotword.
  for (Token token = 0; token < static_cast<Token>(tokens_->size()); ++token) addIfRaised({}, token, openings_);
  sortByMost(openings_);
}

void HotwordBonus::pay(State& state, Node node) const {
  words_.forEachMatch(node, [&](std::uint32_t entry) {
    if (state.paid.contains(anyContext, static_cast<Token>(entry))) return;
    state.paid.insert(anyContext, static_cast<Token>(entry));
    state.earned += prices_.weights[entry];
  });
}

bool HotwordBonus::step(State& state, std::string_view bytes) const {
  words_.matcher().addBytes(state.cursor, bytes, [&](Node node) { pay(state, node); });
  return true;
}

bool HotwordBonus::finish(State& state) const {
  words_.matcher().addBoundary(state.cursor.node, [&](Node node) { pay(state, node); });
  state.cursor = {};
  return true;
}

double HotwordBonus::credit(const State& state) const {
  const auto isOwed = [&](std::uint32_t entry) { return !state.paid.contains(anyContext, static_cast<Token>(entry)); };
  const HotwordPrices::Partial& partial = prices_.partials[state.cursor.node];
  double spelled = 0;
  if (partial.completes) {
    words_.forEachPending(state.cursor.node, [&](std::uint32_t entry) {
      spelled += isOwed(entry) ? std::max(prices_.weights[entry], 0.0) : 0;
    });
  }
  return std::max<double>(spelled, isOwed(partial.entry) ? partial.credit : 0);
}

// What the token is worth to a hypothesis that has been paid nothing bounds what it adds to any.
void HotwordBonus::addIfRaised(const WordCursor& cursor, Token token, std::vector<Raise>& raises) const {
  constexpr double rounding = 1 + 1e-6;
  State state{cursor, {}, 0};
  step(state, tokens_->bytes(token));
  if (score(state) > 0) raises.push_back({token, static_cast<float>(score(state) * rounding)});
}

// Walks the vocabulary beside the automaton, for as long as the match that was under way at `from` lasts. Once it has
// been completed, any bytes may follow.
void HotwordBonus::findContinuations(const WordCursor& from, const WordCursor& cursor, Node inVocabulary,
                                     bool hasMatched, std::vector<Raise>& raises) const {
  const TokenTrie& trie = tokens_->trie();
  const WordMatcher& matcher = words_.matcher();
  for (Node child = trie.firstChild(inVocabulary); child < trie.childrenEnd(inVocabulary); ++child) {
    const auto byte = static_cast<char>(trie.token(child));
    WordCursor next = cursor;
    bool matched = hasMatched;
    bool goesOn = !hasMatched;
    matcher.addBytes(next, {&byte, 1}, [&](Node node) {
      // A hotword that was already spelled has had its credit.
      matched = matched || (goesOn && cursor.node != from.node && matcher.matches(node));
      goesOn = goesOn && matcher.depth(node) > 1;
    });
    if (!goesOn && !matched) continue;
    tokens_->forEachTokenAt(child, [&](Token token) { addIfRaised(from, token, raises); });
    findContinuations(from, next, child, matched, raises);
  }
}

void HotwordBonus::listRaises(const WordCursor& cursor, RaiseLists& lists) const {
  lists.emplace_back(openings_);
  std::uint32_t list = cursor.utf8.inCharacter() ? 0 : listOfNode_[cursor.node];
  if (list == 0) {
    std::vector<Raise> raises;
    findContinuations(cursor, cursor, TokenTrie::root, false, raises);
    sortByMost(raises);
    if (!cursor.utf8.inCharacter()) {
      continuations_.emplace_back();
      list = listOfNode_[cursor.node] = static_cast<std::uint32_t>(continuations_.size() - 1);
    }
    continuations_[list] = std::move(raises);
  }
  lists.emplace_back(continuations_[list]);
}

}  // namespace beamkit
