#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "generate/rules/seen_set.hpp"
#include "generate/text/banned_words.hpp"
#include "generate/token_set.hpp"
#include "text/token_texts.hpp"
#include "text/written_words.hpp"

namespace beamkit {

// Tracks how many tokens a text still needs to hold each of some words, however they are tokenised.
class RequiredWords {
 public:
  using Node = TokenTrie::Node;

  struct State {
    WordCursor cursor;
    SeenSet met;
    // The fewest tokens that spell the other entries, one after another.
    std::size_t unmetTokens = 0;
  };

  struct Shortfall {
    // The tokens of the entries that are not spelled out.
    std::size_t tokens = 0;
    // How many of those the furthest partial match saves.
    std::size_t saved = 0;
  };

  // Fails if the vocabulary cannot spell an entry.
  RequiredWords(std::span<const std::string> entries, std::shared_ptr<const TokenTexts> tokens);

  // Fails if an entry holds a banned phrase, which no search could then meet.
  void requireAllowedBy(const BannedWords& bans) const;

  State start() const { return {{words_.matcher().start(), {}}, {}, allTokens_}; }
  bool step(State& state, std::string_view bytes) const;
  bool finish(State& state) const;

  Shortfall shortfall(const State& state) const;
  // Adds the tokens that begin or continue an unmet entry.
  void listAdvances(const State& state, TokenSet& tokens) const;

 private:
  // A form with the space before it, and for each of its bytes the fewest tokens that spell the rest.
  struct Spelling {
    std::string text;
    std::vector<std::uint32_t> tokensLeft;
    std::uint32_t entry;
    // Whether it can only start at a boundary. A character that stands alone brings its own.
    bool needsBoundary;
  };

  struct Place {
    std::uint32_t spelling;
    std::uint32_t offset;
  };

  Spelling spell(std::size_t form) const;
  void meet(State& state, Node node) const;
  static bool isMet(const State& state, std::uint32_t entry);
  // Calls `visit(spelling, offset)` wherever the text ends inside an unmet entry; with `orStart`, or just before one.
  template <class Visit>
  void forEachPlace(const State& state, bool orStart, Visit visit) const;

  WrittenWords words_;
  std::shared_ptr<const TokenTexts> tokens_;
  std::vector<Spelling> spellings_;
  // For each node of the matcher, the places in the spellings that lead to it.
  std::vector<std::vector<Place>> places_;
  std::vector<std::uint32_t> entryTokens_;
  std::size_t allTokens_ = 0;
};

}  // namespace beamkit
