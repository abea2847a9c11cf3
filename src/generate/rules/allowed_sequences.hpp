#pragma once

#include "base/error.hpp"
#include "base/token_trie.hpp"
#include "generate/rules/rule.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// A list of whole outputs, compiled once for any number of searches.
class SequenceList {
 public:
  explicit SequenceList(const Phrases& sequences) : trie_(sequences) {
    for (std::size_t i = 0; i < sequences.size(); ++i) {
      lastTokens_.insert(sequences[i].back());
      for (const Token token : sequences[i].first(sequences[i].size() - 1)) innerTokens_.insert(token);
    }
  }

  const TokenTrie& trie() const { return trie_; }

  // The search stops at an end token and nowhere else, so any other sequence could never be returned.
  void requireEnds(const TokenSet& eos) const {
    for (const Token last : lastTokens_.tokens()) {
      if (eos.contains(last)) continue;
      fail(ErrorCode::invalidOption, "Each sequence of allowed must end with an eos token, but one ends with ", last);
    }
    for (const Token end : eos.tokens()) {
      if (!innerTokens_.contains(end)) continue;
      fail(ErrorCode::invalidOption, "A sequence of allowed has the eos token ", end, " before its end");
    }
  }

 private:
  TokenTrie trie_;
  TokenSet lastTokens_;
  TokenSet innerTokens_;
};

class AllowedSequences final : public PrefixRule<TokenTrie::Node> {
 public:
  explicit AllowedSequences(std::shared_ptr<const SequenceList> list) : list_(std::move(list)) {}

  double apply(const Position& position, Token token, double value) const override {
    return list_->trie().child(stateAt(position), token) == TokenTrie::none ? impossible : value;
  }

  TokenList onlyTokens(const Position& position) const override {
    const TokenTrie::Node node = stateAt(position);
    return node == TokenTrie::none ? std::span<const Token>() : list_->trie().nextTokens(node);
  }

 private:
  bool readsPrompt() const override { return false; }
  void append(TokenTrie::Node& node, Token token) override { node = list_->trie().child(node, token); }

  std::shared_ptr<const SequenceList> list_;
};

}  // namespace beamkit
