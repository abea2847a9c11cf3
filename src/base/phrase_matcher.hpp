#pragma once

#include <vector>

#include "base/token_trie.hpp"

namespace beamkit {

// An Aho-Corasick automaton over phrases that are not empty. Its state after some tokens is the trie node of their
// longest suffix that starts a phrase.
class PhraseMatcher : public TokenTrie {
 public:
  explicit PhraseMatcher(const Phrases& phrases);

  Node next(Node state, Token token) const {
    for (; state != none; state = shorter(state)) {
      if (const Node longer = child(state, token); longer != none) return longer;
    }
    return root;
  }

  // The state of the next shorter suffix: `none` after the root.
  Node shorter(Node state) const { return suffixes_[state].shorter; }
  std::size_t depth(Node state) const { return suffixes_[state].depth; }

  // Calls `visit(index)` for each phrase that the tokens end with.
  template <class Visit>
  void forEachMatch(Node state, Visit visit) const {
    for (Node match = suffixes_[state].match; match != none; match = suffixes_[shorter(match)].match) {
      visit(phraseAt(match));
    }
  }

  // Appends the tokens that would complete a phrase, some perhaps twice.
  void listCompletions(Node state, std::vector<Token>& tokens) const;

 private:
  struct Suffix {
    Node shorter = none;
    // The longest suffix that is a whole phrase.
    Node match = none;
    std::uint32_t depth = 0;
  };

  std::vector<Suffix> suffixes_;
};

}  // namespace beamkit
