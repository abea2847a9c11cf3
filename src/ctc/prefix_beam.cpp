#include "ctc/prefix_beam.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/hash.hpp"
#include "base/log_add.hpp"

namespace beamkit {

PrefixBeam::PrefixBeam(const Alphabet& alphabet, const TextScorer& scorer, const CtcOptions& options)
    : alphabet_(alphabet),
      scorer_(scorer),
      width_(options.beamWidth),
      threshold_(options.beamThreshold),
      prefixes_(1),
      frameLogProbs_(alphabet.size() + 1, impossible) {
  prefixes_[0].mass.blank = prefixes_[0].mass.total = prefixes_[0].blankPath.logProb = 0;
  if (scorer.active()) texts_.push_back(scorer.start());
}

bool PrefixBeam::step(Frame frame) {
  if (frame.size() == 1 && frame[0].label == alphabet_.blank()) {
    passBlank(frame[0].logProb);
    return true;
  }
  for (const LabelScore& score : frame) frameLogProbs_[score.label + 1] = score.logProb;
  candidates_.reset(width_, Selection::partition);
  bestScore_ = impossible;
  floor_ = candidates_.floor();
  growths_.clear();
  indexPrefixes();

  offerStays();
  for (const LabelScore& score : frame) {
    if (score.label != alphabet_.blank()) offerGrowths(score);
  }
  const bool survived = adoptBest();
  for (const LabelScore& score : frame) frameLogProbs_[score.label + 1] = impossible;
  return survived;
}

// Most frames: every prefix stays, and their order with it.
void PrefixBeam::passBlank(double logProb) {
  for (Prefix& prefix : prefixes_) {
    const double total = prefix.mass.total + logProb;
    prefix.mass = {total, impossible, total};
    if (prefix.labelPath.logProb > prefix.blankPath.logProb) prefix.blankPath = prefix.labelPath;
    prefix.blankPath.logProb += logProb;
    prefix.labelPath.logProb = impossible;
  }
  ++frames_;
}

void PrefixBeam::indexPrefixes() {
  slots_.assign(std::bit_ceil(8 * prefixes_.size()), absent);
  const std::size_t mask = slots_.size() - 1;
  for (std::uint32_t slot = 0; slot < prefixes_.size(); ++slot) {
    std::size_t place = prefixes_[slot].hash & mask;
    while (slots_[place] != absent) place = (place + 1) & mask;
    slots_[place] = slot;
  }
}

std::uint32_t PrefixBeam::slotOf(std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t place = hash & mask;
  while (slots_[place] != absent && prefixes_[slots_[place]].hash != hash) place = (place + 1) & mask;
  return slots_[place];
}

void PrefixBeam::offer(double score, double total, std::uint32_t slot, Token growth) {
  if (score < floor_) return;
  candidates_.offer({.score = score, .sum = total, .parent = slot, .token = growth});
  bestScore_ = std::max(bestScore_, score);
  floor_ = std::max(candidates_.floor(), bestScore_ - threshold_);
}

void PrefixBeam::offerStays() {
  const double blank = logProbOf(alphabet_.blank());
  const double delimiter = logProbOf(alphabet_.delimiter());
  stays_.resize(prefixes_.size());
  for (std::uint32_t slot = 0; slot < prefixes_.size(); ++slot) {
    const Prefix& prefix = prefixes_[slot];
    auto& [mass, parent] = stays_[slot] = {{prefix.mass.total + blank}, absent};
    if (absorbsDelimiter(prefix)) mass.blank = logAdd(mass.blank, prefix.mass.blank + delimiter);
    mass.total = mass.blank;
    if (const double repeat = logProbOf(prefix.last); repeat != impossible) {
      parent = slotOf(prefix.parentHash);
      const double arriving = parent == absent ? impossible : prefixes_[parent].massBefore(prefix.last);
      mass.label = logAdd(prefix.mass.label, arriving) + repeat;
      mass.total = logAdd(mass.blank, mass.label);
    }
    offer(mass.total + prefix.textScore, mass.total, slot, noToken);
  }
}

void PrefixBeam::offerGrowths(LabelScore label) {
  const double gain = scorer_.active() ? scorer_.largestGain(label.label) : 0;
  const bool isDelimiter = label.label == alphabet_.delimiter();
  for (std::uint32_t slot = 0; slot < prefixes_.size(); ++slot) {
    const Prefix& prefix = prefixes_[slot];
    const double total = prefix.massBefore(label.label) + label.logProb;
    if (total + prefix.textScore + gain < floor_ || (isDelimiter && absorbsDelimiter(prefix))) continue;
    const std::uint64_t hash = hashWith(prefix.hash, label.label);
    // A longer prefix that is already in the beam has taken this mass as it stayed.
    if (slotOf(hash) != absent) continue;
    double textScore = 0;
    if (scorer_.active()) {
      textScore = scorer_.append(texts_.emplace_back(texts_[prefix.text]), label.label);
      if (total + textScore < floor_) {
        texts_.pop_back();
        continue;
      }
    }
    growths_.push_back({label, hash, textScore, static_cast<std::uint32_t>(texts_.size() - 1)});
    offer(total + textScore, total, slot, static_cast<Token>(growths_.size() - 1));
  }
}

bool PrefixBeam::adoptBest() {
  if (bestScore_ == impossible) return false;
  const std::span<const Candidate> best = candidates_.unsorted();
  nextPrefixes_.resize(best.size());
  std::size_t kept = 0;
  for (const Candidate& candidate : best) {
    if (candidate.score < floor_) continue;
    Prefix& next = nextPrefixes_[kept++];
    next = prefixes_[candidate.parent];
    candidate.token == noToken ? stay(candidate.parent, next) : grow(candidate, next);
  }
  nextPrefixes_.resize(kept);
  prefixes_.swap(nextPrefixes_);
  ++frames_;
  return true;
}

void PrefixBeam::stay(std::uint32_t slot, Prefix& next) {
  const Prefix& prefix = prefixes_[slot];
  next.mass = stays_[slot].mass;
  next.blankPath = prefix.bestPath();
  next.blankPath.logProb += logProbOf(alphabet_.blank());
  if (absorbsDelimiter(prefix)) {
    const double absorbed = prefix.blankPath.logProb + logProbOf(alphabet_.delimiter());
    if (absorbed > next.blankPath.logProb) next.blankPath = {absorbed, prefix.blankPath.earlier, prefix.blankPath.last};
  }
  const LabelScore last{prefix.last, logProbOf(prefix.last)};
  const std::uint32_t parent = stays_[slot].parent;
  if (parent != absent && prefixes_[parent].pathBefore(last.label).logProb > prefix.labelPath.logProb) {
    next.labelPath = pathInto(prefixes_[parent], last);
  } else {
    next.labelPath.logProb += last.logProb;
    next.labelPath.last.lengthen(last.logProb);
  }
}

void PrefixBeam::grow(const Candidate& candidate, Prefix& next) {
  const Prefix& parent = prefixes_[candidate.parent];
  const Growth& growth = growths_[candidate.token];
  const Label& label = alphabet_[growth.label.label];
  const bool afterSpace = parent.last != noToken && (label.opensWord || parent.last == alphabet_.delimiter());
  if (afterSpace && !label.text.empty()) next.textHash = hashWith(next.textHash, ' ');
  for (const char byte : label.text) next.textHash = hashWith(next.textHash, static_cast<std::uint8_t>(byte));
  next.hash = growth.hash;
  next.parentHash = parent.hash;
  next.last = growth.label.label;
  next.text = growth.text;
  next.textScore = growth.textScore;
  next.mass = {impossible, candidate.sum, candidate.sum};
  next.blankPath.logProb = impossible;
  next.labelPath = pathInto(parent, growth.label);
}

Path PrefixBeam::pathInto(const Prefix& parent, LabelScore label) {
  const Path& before = parent.pathBefore(label.label);
  const NodeId earlier = parent.last == noToken ? rootNode : tree_.extend(before.earlier, before.last);
  return {before.logProb + label.logProb, earlier, TokenSpan::at(frames_, label)};
}

const Prefix& PrefixBeam::best() const {
  return *std::max_element(prefixes_.begin(), prefixes_.end(),
                           [](const Prefix& a, const Prefix& b) { return a.score() < b.score(); });
}

void PrefixBeam::dropImpossible() {
  std::erase_if(prefixes_, [](const Prefix& prefix) { return prefix.mass.total == impossible; });
}

void PrefixBeam::collectGarbage(std::size_t committed) {
  if (texts_.size() > 4 * prefixes_.size() + 128) {
    nextTexts_.clear();
    for (Prefix& prefix : prefixes_) {
      nextTexts_.push_back(texts_[std::exchange(prefix.text, static_cast<std::uint32_t>(nextTexts_.size()))]);
    }
    texts_.swap(nextTexts_);
  }
  tree_.collectGarbage(
      [&](auto visit) {
        for (Prefix& prefix : prefixes_) {
          visit(prefix.blankPath.earlier);
          visit(prefix.labelPath.earlier);
        }
      },
      committed);
}

}  // namespace beamkit
