#pragma once

#include "base/token_trie.hpp"
#include "text/hotwords.hpp"

namespace beamkit {

// A decoder's hotwords.
struct HotwordList : Hotwords {
  using Hotwords::Hotwords;

  // Their words, which a lexicon allows too. Empty without a lexicon.
  TokenTrie words;
};

}  // namespace beamkit
