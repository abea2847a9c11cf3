#pragma once

#include <string>
#include <vector>

#include "ctc/committer.hpp"
#include "ctc/language.hpp"
#include "ctc/options.hpp"
#include "ctc/prefix_beam.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// CTC prefix beam search over a whole input or a stream.
class PrefixSearch final : public Transcriber {
 public:
  PrefixSearch(const Language& language, const CtcOptions& options);

  void push(FrameReader& frame) override { step(frame); }
  void step(FrameSource& frame);
  std::vector<Transcript> finish() override;

  // The tokens that no later frame can change. Its last word may still be open.
  const Transcript& committed() const { return committer_.committed(); }
  // The best prefix's other tokens.
  Transcript pending() const;

 private:
  // Prefixes that print the same text.
  struct Outcome {
    std::uint32_t slot;
    double logProb;
    double textScore;
    double lmLogProb;
  };

  std::vector<Outcome> outcomes();
  std::vector<TokenSpan> uncommittedTokens(const Prefix& prefix) const;
  Transcript transcribe(std::vector<TokenSpan> tokens, const Outcome& outcome) const;
  Transcript completedWordsOfBest();

  const Alphabet& alphabet_;
  CtcOptions options_;
  TextScorer scorer_;
  PrefixBeam beam_;
  Committer committer_;
  // The lexicon and a frame had nothing in common.
  bool stuck_ = false;
};

}  // namespace beamkit
