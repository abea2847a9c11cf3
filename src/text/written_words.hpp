#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "text/word_matcher.hpp"

namespace beamkit {

// Finds entries as whole words, as they are written or with a capital first letter. Those are an entry's forms.
class WrittenWords {
 public:
  using Node = TokenTrie::Node;

  explicit WrittenWords(std::span<const std::string> entries);

  const WordMatcher& matcher() const { return matcher_; }
  std::size_t formCount() const { return forms_.size(); }
  const std::string& form(std::size_t index) const { return forms_[index]; }
  // The forms of an entry are consecutive.
  std::uint32_t entryOf(std::size_t form) const { return entries_[form]; }

  // Calls `visit(entry)` for each entry that ends with the symbol that led to the node.
  template <class Visit>
  void forEachMatch(Node node, Visit visit) const {
    matcher_.forEachMatch(node, [&](std::int32_t form) {
      for (; form != TokenTrie::noPhrase; form = sameForm_[form]) visit(entries_[form]);
    });
  }

  // Calls `visit(entry)` for each entry that is spelled out, and lacks only the boundary after it.
  template <class Visit>
  void forEachPending(Node node, Visit visit) const {
    matcher_.addBoundary(node, [&](Node reached) { forEachMatch(reached, visit); });
  }

  // Calls `visit(node, bytes)` after each character of a form, with how many of its bytes have been read.
  template <class Visit>
  void forEachPrefix(std::size_t form, Visit visit) const {
    const std::string_view text = forms_[form];
    Node node = matcher_.start();
    for (std::size_t read = 0; read < text.size();) {
      const auto [character, size] = firstCharacter(text.substr(read));
      matcher_.addCharacter(node, character, [](Node) {});
      visit(node, read += size);
    }
  }

 private:
  std::span<const std::string> listForms(std::span<const std::string> entries);

  std::vector<std::string> forms_;
  std::vector<std::uint32_t> entries_;
  WordMatcher matcher_;
  // For each form, an earlier one with the same text, or noPhrase.
  std::vector<std::int32_t> sameForm_;
};

}  // namespace beamkit
