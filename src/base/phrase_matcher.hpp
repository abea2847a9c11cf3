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

  // Whether the tokens end with a phrase.
  bool matches(Node state) const { return suffixes_[state].match != none; }

  // Calls `visit(index)` for each phrase that the tokens end with.
  template <class Visit>
  void forEachMatch(Node state, Visit visit) const {
    for (Node match = suffixes_[state].match; match != none; match = suffixes_[shorter(match)].match) {
      visit(phraseAt(match));
    }
  }

  // Calls `visit(token, index)` for each phrase that one more token would complete.
  template <class Visit>
  void forEachCompletion(Node state, Visit visit) const {
    for (; state != none; state = shorter(state)) {
      for (Node longer = firstChild(state); longer < childrenEnd(state); ++longer) {
        if (phraseAt(longer) != noPhrase) visit(token(longer), phraseAt(longer));
      }
    }
  }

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
