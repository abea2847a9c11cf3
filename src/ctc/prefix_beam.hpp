#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/top_k.hpp"
#include "ctc/frame_reader.hpp"
#include "ctc/leaders.hpp"
#include "ctc/prefix.hpp"
#include "ctc/slot_table.hpp"
#include "ctc/text_scorer.hpp"

namespace beamkit {

// The frame-by-frame step of CTC prefix beam search. The prefixes are in no particular order.
class PrefixBeam {
 public:
  PrefixBeam(const Alphabet& alphabet, const TextScorer& scorer, const CtcOptions& options);

  // Returns false, and changes nothing, if no prefix can go on with any of the frame's labels. Where the scorer
  // constrains, `onwards` has for each slot a label to try whatever its score, or noToken.
  bool step(Frame frame, std::span<const Token> onwards = {});

  std::uint32_t frames() const { return frames_; }
  std::span<Prefix> prefixes() { return prefixes_; }
  const Prefix& best() const;
  // Only if the scorer is active.
  const TextState& textOf(const Prefix& prefix) const { return texts_[prefix.text]; }
  const SpanTree& tree() const { return tree_; }

  // Drops the prefixes whose mass has been made impossible.
  void dropImpossible();
  // Keeps only the best prefix, which must end in blanks, and ends its word. The next label starts another.
  void pause();
  // Whether any prefix has grown since this was last asked.
  bool takeGrown() { return std::exchange(grown_, false); }
  // The first `committed` tokens of every path are no longer needed.
  void collectGarbage(std::size_t committed);

 private:
  static constexpr std::uint32_t absent = SlotTable::absent;

  // A prefix of the beam, one frame on.
  struct Stay {
    Mass mass;
    // The slot of the prefix without its last label, if that leads here in this frame.
    std::uint32_t parent;
  };
  struct Growth {
    LabelScore label;
    std::uint64_t hash;
    double textScore;
    std::uint32_t text;
  };

  void passBlank(double logProb);
  bool passLabel(LabelScore label);
  void offerStays();
  void offerGrowths(LabelScore label, bool isBest, std::span<const Token> onwards);
  void offer(double score, double total, std::uint32_t slot, Token growth, std::uint32_t text);
  bool adoptBest();
  void adoptLeaders(std::span<const Candidate> kept);
  void adopt(const Candidate& candidate);
  void stay(std::uint32_t slot, Prefix& next);
  void grow(Prefix& prefix, const Growth& growth);
  Path pathInto(const Prefix& parent, LabelScore label);
  double logProbOf(Token label) const { return frameLogProbs_[label + 1]; }
  bool skipsSpace(const Prefix& prefix) const { return prefix.bestPath().last.start + 1 < afterSpace_; }
  // Leading and doubled delimiters change nothing, like blanks.
  bool absorbsDelimiter(const Prefix& prefix) const {
    return prefix.last == noToken || prefix.last == alphabet_.delimiter();
  }

  const Alphabet& alphabet_;
  const TextScorer& scorer_;
  std::size_t width_;
  double threshold_;
  std::uint32_t frames_ = 0;
  // The frame after the last one whose likeliest label opens a word.
  std::uint32_t afterSpace_ = 0;
  bool grown_ = false;
  SpanTree tree_;
  std::vector<Prefix> prefixes_;
  // Only ever added to between collections, so that a prefix that stays copies nothing.
  std::vector<TextState> texts_;

  // Shifted by one, so that noToken reads as impossible.
  std::vector<double> frameLogProbs_;
  SlotTable slots_;
  std::vector<Stay> stays_;
  std::vector<Growth> growths_;
  // `parent` is a slot, and `token` an index in `growths_`, or noToken for a stay.
  TopK candidates_;
  Leaders leaders_;
  double bestScore_ = impossible;
  double floor_ = impossible;
  std::vector<Prefix> nextPrefixes_;
  std::vector<TextState> nextTexts_;
};

}  // namespace beamkit
