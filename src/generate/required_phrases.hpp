#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "base/phrase_matcher.hpp"
#include "generate/text/required_words.hpp"
#include "generate/text/text_track.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Tracks how far a hypothesis has come towards containing every one of some phrases, which may overlap. They are
// sequences of tokens, or words.
class RequiredPhrases {
 public:
  struct Progress {
    TokenTrie::Node state = TokenTrie::root;
    // One for each phrase of tokens.
    std::vector<std::uint8_t> met;
    std::size_t unmetTokens = 0;
    TextTrack<RequiredWords> words;
  };

  struct Outlook {
    // This many more tokens meet every phrase. It counts only the furthest partial match, so fewer may do.
    std::size_t remaining = 0;
    // The same, if no partial match counted.
    std::size_t unmet = 0;
  };

  // `words` and `text` may be null.
  RequiredPhrases(Phrases phrases, std::shared_ptr<const RequiredWords> words, const OutputText* text);

  Progress start() const;
  void advance(Progress& progress, const Extension& extension) const;
  // Where a token would leave a hypothesis; nothing if it ends with a phrase missing.
  std::optional<Outlook> outlook(const Progress& progress, const Extension& extension, bool ends) const;
  // Where it stands now.
  Outlook outlook(const Progress& progress) const { return outlookAt(progress, progress.state, progress.words.now); }
  // Adds the tokens that begin or continue an unmet phrase.
  void listAdvances(const Progress& progress, TokenSet& tokens) const;

 private:
  Outlook outlookAt(const Progress& progress, TokenTrie::Node state, const RequiredWords::State& words) const;
  // Calls `visit(phrase, matched)` for the unmet phrases whose first `matched` tokens the state ends with.
  template <class Visit>
  void forEachUnderWay(const Progress& progress, TokenTrie::Node state, Visit visit) const;

  Phrases phrases_;
  PhraseMatcher matcher_;
  // For each state, the phrases that start with its tokens.
  std::vector<std::vector<std::uint32_t>> phrasesThrough_;
  std::shared_ptr<const RequiredWords> words_;
  const OutputText* text_;
};

}  // namespace beamkit
