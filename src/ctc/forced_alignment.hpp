#pragma once

#include <cstdint>
#include <vector>

#include "ctc/speller.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// The CTC forward algorithm and the best path, over every spelling of a known text. The states are the edges of the
// spellings, then a blank at each position.
class ForcedAlignment final : public Transcriber {
 public:
  ForcedAlignment(const Alphabet& alphabet, const Spellings& spellings, std::size_t frames);

  void push(FrameReader& frame) override;
  std::vector<Transcript> finish() override;

 private:
  struct Reach {
    double sum = impossible;
    double best = impossible;
  };

  void addState(Token label, const std::vector<std::uint32_t>& sources);
  std::vector<std::uint32_t> bestPath(std::uint32_t last) const;
  Transcript transcribe(const std::vector<std::uint32_t>& path) const;

  const Alphabet& alphabet_;
  // The labels in use, and each state's index among them.
  std::vector<Token> labels_;
  std::vector<std::uint32_t> labelIndex_;
  std::vector<std::uint32_t> indexOfLabel_;
  // The states that each can be entered from, itself first.
  std::vector<std::uint32_t> sources_;
  std::vector<std::uint32_t> sourcesStart_{0};
  std::vector<std::uint32_t> finalStates_;

  std::vector<Reach> masses_;
  std::vector<Reach> nextMasses_;
  std::vector<double> frameLogProbs_;
  // [frame, state]: which source the best path came from.
  std::vector<std::uint8_t> choices_;
  // [frame, label in use]
  std::vector<float> logProbs_;
  std::uint32_t frames_ = 0;
};

}  // namespace beamkit
