#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/token_trie.hpp"
#include "text/letter_case.hpp"

namespace beamkit {

// Takes characters apart, as é into e and its accent. Labels and a model that compose them differently then agree.
class Decomposer {
 public:
  Decomposer() = default;
  // Each entry is a character and then its parts. The caller has Unicode's tables, so the module needs none.
  explicit Decomposer(std::span<const std::string> entries) {
    Phrases wholes;
    for (const std::string& entry : entries) {
      const std::vector<Token> characters = charactersOf(entry, false);
      wholes.add(std::span(characters).first(1));
      parts_.add(std::span(characters).subspan(1));
    }
    wholes_ = TokenTrie(wholes);
  }

  template <class Visit>
  void forEachPart(char32_t character, Visit visit) const {
    const auto whole = static_cast<Token>(character);
    const std::int32_t entry =
        character < 0x80 ? TokenTrie::noPhrase : wholes_.phraseAt(wholes_.child(TokenTrie::root, whole));
    for (const Token part : entry == TokenTrie::noPhrase ? std::span(&whole, 1) : parts_[entry]) visit(part);
  }

 private:
  TokenTrie wholes_;
  Phrases parts_;
};

}  // namespace beamkit
