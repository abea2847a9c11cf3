#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "ctc/prefix.hpp"

namespace beamkit {

// Finds each word's share of the beam: the probability of the hypotheses that have it, out of all. That includes
// rivals that have left the beam, so the search reports each one as it goes.
class Doubts {
 public:
  struct Hypothesis {
    const Path* path;
    double score;
  };

  // A rival that is this far (natural log) behind changes no confidence by much.
  static constexpr double negligible = 7;

  // Where more than the acoustics choose the words, a faint label says less against one.
  Doubts(const Alphabet& alphabet, bool onlyAcoustic) : alphabet_(alphabet), peakWeight_(onlyAcoustic ? 1 : 0.1F) {}

  // A rival leaves the beam, with `odds` times the probability of those that go on. It casts doubt on the winner's
  // words that it lacks, up to the frame `end`. The first `committed` tokens are no longer in the tree.
  void addRival(const SpanTree& tree, const Path& winner, const Path& rival, double odds, std::size_t committed,
                std::uint32_t end = UINT32_MAX);
  // Lowers the confidence of the words that have closed since the last call, and forgets their doubts.
  void settle(Transcript& committed);

  // Takes the final beam, best first. It is then ready for `conclude`.
  void compare(const SpanTree& tree, std::span<const Hypothesis> beam, std::size_t committed);
  // Lowers the confidence of the remaining words of that beam's hypothesis.
  void conclude(Transcript& transcript, std::size_t hypothesis) const;

 private:
  struct WordMark {
    std::uint64_t hash;
    std::uint32_t start;
    std::uint32_t end;

    std::uint32_t middle() const { return start + (end - start) / 2; }
  };
  using Marks = std::span<const WordMark>;
  struct Doubt {
    // The middle of the word.
    std::uint32_t frame;
    float odds;
  };

  void markWords(const SpanTree& tree, const Path& path, std::size_t skipped);
  Marks marksOf(std::size_t index) const {
    return Marks(marks_).subspan(ends_[index], ends_[index + 1] - ends_[index]);
  }
  static bool takeUpTo(Marks& rival, const WordMark& word);
  static std::size_t apply(std::span<const Doubt> doubts, Transcript& transcript, std::size_t first, std::size_t end,
                           float peakWeight);

  const Alphabet& alphabet_;
  float peakWeight_;
  // In order of their frames.
  std::vector<Doubt> doubts_;
  std::size_t settledWords_ = 0;
  // The words of the paths that are being compared, end to end.
  std::vector<WordMark> marks_;
  std::vector<std::uint32_t> ends_;
  std::vector<double> probabilities_;
  std::vector<TokenSpan> tokens_;
};

}  // namespace beamkit
