#pragma once

#include <span>
#include <string>

#include "base/token_trie.hpp"
#include "text/letter_case.hpp"
#include "text/white_space.hpp"

namespace beamkit {

// A trie over the characters of every word in the entries.
inline TokenTrie makeLexicon(std::span<const std::string> entries, const CaseFolder& folder) {
  Phrases words;
  for (const std::string& entry : entries) {
    for (const std::string_view word : splitWords(entry)) words.add(folder.characters(word));
  }
  return TokenTrie(words);
}

}  // namespace beamkit
