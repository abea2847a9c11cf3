#pragma once

#include "ctc/transcript.hpp"

namespace beamkit {

// Greedy decoding: each frame's best label, with repeats collapsed and blanks dropped.
class BestPath final : public Transcriber {
 public:
  explicit BestPath(const Alphabet& alphabet) : blank_(alphabet.blank()), transcript_(alphabet) {}

  void push(FrameReader& frame) override {
    const LabelScore best = frame.likely(0).front();
    transcript_.logProb += best.logProb;
    if (best.label == current_.label) return current_.lengthen(best.logProb);
    endToken();
    current_ = TokenSpan::at(current_.end, best);
  }

  std::vector<Transcript> finish() override {
    endToken();
    transcript_.closeWord();
    transcript_.score = transcript_.logProb;
    return {transcript_};
  }

 private:
  void endToken() {
    if (current_.label != noToken && current_.label != blank_) transcript_.add(current_);
  }

  Token blank_;
  Transcript transcript_;
  TokenSpan current_;
};

}  // namespace beamkit
