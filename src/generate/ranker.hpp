#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/top_k.hpp"
#include "generate/beam.hpp"
#include "generate/edited_row.hpp"
#include "generate/token_set.hpp"

namespace beamkit {

// Which tokens end a hypothesis at the current step.
struct Ending {
  const TokenSet* eos = nullptr;
  std::size_t stepsLeft = 0;

  bool operator()(Token token) const { return stepsLeft == 0 || eos->contains(token); }
};

// Calls `visit(candidate, ends)` for the ranked candidates that a search keeps: those among the first `width` that
// end, and the first `width` that do not. A width of 1 is greedy search, which stops at its first end.
template <class Visit>
void forEachChosen(std::span<const Candidate> ranked, std::size_t width, const Ending& ending, Visit visit) {
  std::size_t running = 0;
  for (std::size_t place = 0; place < ranked.size() && running < width; ++place) {
    const bool ends = ending(ranked[place].token);
    if (!ends) ++running;
    if (!ends || place < width) visit(ranked[place], ends);
    if (width == 1) return;
  }
}

// Ranks one search's candidates at each step. This one goes by their sums; the kinds of search that differ from plain
// beam search are its subclasses.
class Ranker : protected TokenSink {
 public:
  explicit Ranker(std::size_t width) : width_(width) {}

  virtual void beginStep(Ending ending);
  // Takes the candidates of the beam at `index`.
  virtual void expand(std::uint32_t index, const Beam& beam, EditedRow& row);
  // Best first: at least the best `width` of all, and the best `width` that do not end.
  virtual std::span<const Candidate> rank();
  // The score that `beamThreshold` compares a ranked candidate with.
  virtual double rivalOf(const Candidate& /*candidate*/) const { return ranked_.front().score; }
  // Learns which candidates are the next beams.
  virtual void advance(std::span<const Candidate> /*running*/) {}

 protected:
  double floor() const override { return neededToReach(running_.floor(), sum_); }
  void tighten() override { running_.tighten(); }
  bool offer(Token token, double value) override { return keep(candidateOf(token, value)); }

  void focus(std::uint32_t index, const Beam& beam, EditedRow& row);
  Candidate candidateOf(Token token, double value) const;
  // Returns whether it competes with the running candidates.
  bool keep(const Candidate& candidate);
  double lowestKept() const { return running_.floor(); }
  std::size_t width() const { return width_; }
  const Ending& ending() const { return ending_; }
  std::vector<Candidate>& ranked() { return ranked_; }

 private:
  std::size_t width_;
  Ending ending_;
  // An ended candidate counts only among the first `width` of all, so the running ones' floor holds for it too.
  TopK running_;
  TopK ended_;
  std::vector<Candidate> ranked_;
  EditedRow* row_ = nullptr;
  std::uint32_t index_ = 0;
  double sum_ = 0;
};

}  // namespace beamkit
