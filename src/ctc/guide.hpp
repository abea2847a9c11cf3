#pragma once

#include <vector>

#include "ctc/prefix_beam.hpp"

namespace beamkit {

// Steps a beam under a grammar or a lexicon, either of which may rule out all of a frame's likely labels. It adds the
// best labels that they allow, however unlikely.
class Guide {
 public:
  // Under a lexicon, what the blank counts as where its probability is 0. A frame that no word explains is then
  // skipped, and the search goes on.
  static constexpr double skippedFrame = -1000;

  Guide(const Language& language, const TextScorer& scorer, double tokenThreshold)
      : language_(language), scorer_(scorer), threshold_(tokenThreshold) {}

  // Returns false if no prefix can go on.
  bool step(PrefixBeam& beam, FrameSource& source);

 private:
  bool leadsWithin(const TextState& text, Token label, std::uint32_t distance) const;
  LabelScore bestLabel(const TextState& text, std::uint32_t distance, FrameSource& source);
  LabelScore scoreOf(Token label, FrameSource& source) const;
  void widenFor(const Prefix& prefix, const TextState& text, FrameSource& source);
  Frame wide(FrameSource& source);
  void add(LabelScore score);

  const Language& language_;
  const TextScorer& scorer_;
  double threshold_;
  std::vector<LabelScore> frame_;
  // Empty until the frame needs it.
  std::vector<LabelScore> wide_;
  std::vector<Token> onwards_;
};

}  // namespace beamkit
