#include "generate/text/hotword_bonus.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/top_k.hpp"

namespace beamkit {
namespace {

constexpr std::uint64_t anyContext = 0;

// A character of a script without spaces says about as much as three letters.
double lettersIn(std::string_view text) {
  double letters = 0;
  for (const char32_t character : decodeUtf8(text)) letters += isSpace(character) ? 0 : isUnspaced(character) ? 3 : 1;
  return letters;
}

// A longer word is harder for a model to spell, and harder to hear by chance. Each entry of a longer list is less
// likely to be the one that was said. docs/accuracy.md shows how the numbers were settled.
double defaultWeight(double letters, std::size_t listSize) {
  constexpr double perLetter = 1.5;
  constexpr double least = 1;
  return std::max(perLetter * letters - std::log(static_cast<double>(listSize)), least);
}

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
    : words_(texts), tokens_(std::move(tokens)), partials_(words_.matcher().size()), listOfNode_(partials_.size()) {
  priceEntries(texts, weights);
  pricePartials();
  // From the root, which is the inside of a word that matches nothing, a token can only open a hotword.
  for (Token token = 0; token < static_cast<Token>(tokens_->size()); ++token) addIfRaised({}, token, openings_);
  sortByMost(openings_);
}

void HotwordBonus::priceEntries(std::span<const std::string> texts, std::span<const double> weights) {
  for (std::size_t entry = 0; entry < texts.size(); ++entry) {
    weights_.push_back(std::isnan(weights[entry]) ? defaultWeight(lettersIn(texts[entry]), texts.size())
                                                  : weights[entry]);
  }
}

// Credit grows evenly with the letters. But a long list matches the start of almost any word, so a prefix is charged
// for the share of the list that it rules out; the whole word has then earned exactly its weight.
void HotwordBonus::pricePartials() {
  std::vector<std::uint32_t> sharing(partials_.size());
  for (std::size_t form = 0; form < words_.formCount(); ++form) {
    words_.forEachPrefix(form, [&](Node node, std::size_t /*bytes*/) { ++sharing[node]; });
  }
  const double logOfSize = std::log(static_cast<double>(weights_.size()));
  for (std::size_t form = 0; form < words_.formCount(); ++form) {
    const std::uint32_t entry = words_.entryOf(form);
    const std::string_view text = words_.form(form);
    const double perLetter = (weights_[entry] + logOfSize) / lettersIn(text);
    double letters = 0;
    std::size_t read = 0;
    words_.forEachPrefix(form, [&](Node node, std::size_t bytes) {
      letters += lettersIn(text.substr(read, bytes - read));
      read = bytes;
      const double share = std::min(std::log(sharing[node]) - logOfSize, 0.0);
      const auto credit = static_cast<float>(std::min(perLetter * letters + share, weights_[entry]));
      if (bytes < text.size() && credit > partials_[node].credit) partials_[node] = {credit, entry};
    });
  }
  // Shorter suffixes have lower numbers, so they are ready when needed.
  for (Node node = 1; node < partials_.size(); ++node) {
    const Partial& suffix = partials_[words_.matcher().shorter(node)];
    if (suffix.credit > partials_[node].credit) partials_[node] = {suffix.credit, suffix.entry};
    words_.forEachPending(node, [&](std::uint32_t /*entry*/) { partials_[node].completes = true; });
  }
}

void HotwordBonus::pay(State& state, Node node) const {
  words_.forEachMatch(node, [&](std::uint32_t entry) {
    if (state.paid.contains(anyContext, static_cast<Token>(entry))) return;
    state.paid.insert(anyContext, static_cast<Token>(entry));
    state.earned += weights_[entry];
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
  const Partial& partial = partials_[state.cursor.node];
  double spelled = 0;
  if (partial.completes) {
    words_.forEachPending(state.cursor.node,
                          [&](std::uint32_t entry) { spelled += isOwed(entry) ? std::max(weights_[entry], 0.0) : 0; });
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
