#pragma once

#include <memory>
#include <vector>

#include "generate/rules/seen_set.hpp"
#include "generate/text/hotword_prices.hpp"
#include "generate/text/text_track.hpp"
#include "text/written_words.hpp"

namespace beamkit {

// Pays each hotword's weight once in a hypothesis. A partial match has some of it on credit, so that a narrow beam
// follows a word through the unlikely tokens that spell it.
class HotwordBonus {
 public:
  using Node = TokenTrie::Node;

  struct State {
    WordCursor cursor;
    SeenSet paid;
    double earned = 0;
  };

  // A weight of NaN asks for the default.
  HotwordBonus(std::span<const std::string> texts, std::span<const double> weights,
               std::shared_ptr<const TokenTexts> tokens);

  State start() const { return {{words_.matcher().start(), {}}, {}, 0}; }
  bool step(State& state, std::string_view bytes) const;
  bool finish(State& state) const;
  double score(const State& state) const { return state.earned + credit(state); }
  double credit(const State& state) const;

  // The tokens that can add to a score: those that open a hotword, and those that go on with the one at the cursor.
  void listRaises(const WordCursor& cursor, RaiseLists& lists) const;

 private:
  void pay(State& state, Node node) const;
  void addIfRaised(const WordCursor& cursor, Token token, std::vector<Raise>& raises) const;
  void findContinuations(const WordCursor& from, const WordCursor& cursor, Node inVocabulary, bool hasMatched,
                         std::vector<Raise>& raises) const;

  WrittenWords words_;
  std::shared_ptr<const TokenTexts> tokens_;
  HotwordPrices prices_;
  std::vector<Raise> openings_;
  // For each node, the index of its list once a search has reached it. List 0 is made anew inside a character.
  mutable std::vector<std::uint32_t> listOfNode_;
  mutable std::vector<std::vector<Raise>> continuations_{1};
};

class HotwordRule final : public TextRule<HotwordBonus> {
 public:
  using TextRule::TextRule;

  void listRaises(const Position& position, RaiseLists& lists) const override {
    constraint().listRaises(stateAt(position.row).cursor, lists);
  }
  double credit(std::size_t row) const override { return constraint().credit(stateAt(row)); }
};

}  // namespace beamkit
