#include "ctc/recombiner.hpp"

#include <cmath>

#include "base/hash.hpp"
#include "base/log_add.hpp"

namespace beamkit {
namespace {

// Pieces can divide one text in several ways.
void addMass(Prefix& winner, const Prefix& loser) {
  Mass& mass = winner.mass;
  if (mass.blank == impossible) winner.blankPath = loser.blankPath;
  if (mass.label == impossible) winner.labelPath = loser.labelPath;
  mass = {logAdd(mass.blank, loser.mass.blank), logAdd(mass.label, loser.mass.label),
          logAdd(mass.total, loser.mass.total)};
}

}  // namespace

void Recombiner::update(PrefixBeam& beam, std::size_t committed) {
  const std::span<Prefix> prefixes = beam.prefixes();
  const Prefix& best = beam.best();
  winners_.reset(prefixes.size());
  bool dropped = false;
  const auto enter = [&](std::uint32_t slot) {
    Prefix& prefix = prefixes[slot];
    // Two labels, so that what their parents have yet to bring them is in proportion too.
    const std::uint64_t labels = pairOf(prefix.beforeLast + 1, prefix.last + 1);
    const std::uint64_t future = hashWith(scorer_.active() ? beam.textOf(prefix).key() : 0, labels);
    const std::uint32_t held = winners_.find(future);
    const bool wins = held == SlotTable::absent || prefix.score() > prefixes[held].score();
    if (wins) winners_.put(future, slot);
    if (held == SlotTable::absent) return;

    Prefix& winner = wins ? prefix : prefixes[held];
    Prefix& loser = wins ? prefixes[held] : prefix;
    const double gap = winner.score() - loser.score();
    if (winner.textHash == loser.textHash && winner.textScore == loser.textScore) {
      addMass(winner, loser);
    } else if (&winner == &best && gap < Doubts::negligible) {
      // The other prefixes meet the same rivals, which would count them again.
      doubts_.addRival(beam.tree(), winner.bestPath(), loser.bestPath(), std::exp(-gap), committed);
    }
    winner.leads = winner.leads || loser.leads;
    loser.mass.total = impossible;
    dropped = true;
  };
  // The best goes first, so that it meets each of its rivals itself.
  const auto first = static_cast<std::uint32_t>(&best - prefixes.data());
  for (std::uint32_t turn = 0; turn < prefixes.size(); ++turn) enter(turn == 0 ? first : turn == first ? 0 : turn);
  if (dropped) beam.dropImpossible();
}

}  // namespace beamkit
