#pragma once

#include <string>
#include <vector>

#include "ctc/committer.hpp"
#include "ctc/guide.hpp"
#include "ctc/language.hpp"
#include "ctc/options.hpp"
#include "ctc/prefix_beam.hpp"
#include "ctc/recombiner.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// What a stream has gained since it was last asked. The views last until its next frame.
struct StreamProgress {
  // Words that became final.
  std::span<const Word> words;
  // Characters that became final in the word after them, which has not ended.
  std::u32string_view openWord;
  // The best guess for the rest of the text.
  std::u32string pending;
};

// CTC prefix beam search over a whole input or a stream.
class PrefixSearch final : public Transcriber {
 public:
  PrefixSearch(const Language& language, const CtcOptions& options);

  void push(FrameReader& frame) override { step(frame); }
  void step(FrameSource& frame);
  // Fails with no-hypothesis if no text fits the grammar.
  std::vector<Transcript> finish() override;
  // The same, but empty then.
  std::vector<Transcript> results();

  StreamProgress progress();

 private:
  // Prefixes that print the same text.
  struct Outcome {
    std::uint32_t slot;
    double logProb;
    double textScore;
    double lmLogProb;

    double score() const { return logProb + textScore; }
  };

  // The tokens that no later frame can change. Its last word may still be open.
  const Transcript& committed() const { return committer_.committed(); }
  std::vector<Outcome> outcomes();
  std::vector<TokenSpan> uncommittedTokens(const Prefix& prefix) const;
  Transcript transcribe(const Outcome& outcome);

  const Alphabet& alphabet_;
  CtcOptions options_;
  TextScorer scorer_;
  PrefixBeam beam_;
  Guide guide_;
  Doubts doubts_;
  Recombiner recombiner_;
  Committer committer_;
  bool recombines_;
  bool hasLexicon_;
  // The grammar and a frame had nothing in common.
  bool stuck_ = false;
  // How much of the committed text `progress` has given: whole words, then characters of the open one.
  std::size_t wordsGiven_ = 0;
  std::size_t charactersGiven_ = 0;
};

}  // namespace beamkit
