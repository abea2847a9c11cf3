#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "ctc/align/trellis.hpp"
#include "ctc/transcript.hpp"

namespace beamkit {

// Finds the frames of each word of a known text, in three passes over the frames:
// 1. Greedy decoding finds anchors, where the model plainly reads the text. A band of states is laid through them.
// 2. The Viterbi algorithm finds the best path in that band.
// 3. The forward algorithm adds up the probability of the words that the path holds.
// For a short input the band is everything and the sum is exactly that of the whole text. Its frames are kept, so they
// are pushed only once.
class ForcedAlignment final : public Transcriber {
 public:
  ForcedAlignment(const Alphabet& alphabet, const Speller& speller, std::span<const std::string> words,
                  std::size_t frames);

  void push(FrameReader& frame) override;
  // Call after the last frame. Returns whether all the frames must be pushed once more.
  bool endPass();
  // One transcript, with a word for each written one. Those that were not aligned have no text.
  std::vector<Transcript> finish() override;

 private:
  enum class Pass : std::uint8_t { reading, bestPath, sum };

  void read(FrameReader& frame);
  void loadWindow(FrameReader& frame);
  void step();
  void startBestPath();
  void startSum();
  void dropSkippedText(std::span<const std::uint32_t> path);

  const Alphabet& alphabet_;
  const Speller& speller_;
  std::vector<WrittenWord> words_;
  AlignmentGraph graph_;
  std::uint32_t frames_;
  bool isShort_;
  Pass pass_ = Pass::reading;
  std::uint32_t frame_ = 0;

  Reading reading_;
  Token lastRead_ = noToken;
  // For each frame.
  std::vector<double> fillerLogProbs_;
  std::vector<std::uint8_t> speaks_;
  // Of a short input: the labels in use, and their log-probabilities as [frame, label in use].
  std::vector<Token> keptLabels_;
  std::vector<double> keptLogProbs_;
  // By label: the current frame's log-probability, and the count of frames pushed when it was loaded.
  std::vector<double> logProbs_;
  std::vector<std::uint32_t> loadedAt_;
  std::uint32_t pushes_ = 0;

  Band band_;
  std::unique_ptr<BestAlignment> best_;
  std::unique_ptr<AlignmentSum> sum_;
  // The best path: each frame's label and its log-probability, and the written word that the label is in.
  std::vector<LabelScore> path_;
  std::vector<std::uint32_t> wordOfFrame_;
};

}  // namespace beamkit
