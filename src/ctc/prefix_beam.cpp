#include "ctc/prefix_beam.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"
#include "base/log_add.hpp"

namespace beamkit {

namespace {

// Text states are collected once this many are dead.
constexpr std::size_t collectedAt = 128;

}  // namespace

PrefixBeam::PrefixBeam(const Alphabet& alphabet, const TextScorer& scorer, const CtcOptions& options)
    : alphabet_(alphabet),
      scorer_(scorer),
      width_(options.beamWidth),
      threshold_(options.beamThreshold),
      prefixes_(1),
      frameLogProbs_(alphabet.size() + 1, impossible) {
  constexpr std::size_t usualSize = 16;
  prefixes_.reserve(usualSize);
  nextPrefixes_.reserve(usualSize);
  growths_.reserve(usualSize);
  if (scorer.active()) texts_.reserve(collectedAt / 2);
  prefixes_[0].mass.blank = prefixes_[0].mass.total = prefixes_[0].blankPath.logProb = 0;
  prefixes_[0].leads = scorer.constrains();
  if (scorer.active()) texts_.push_back(scorer.start());
}

bool PrefixBeam::step(Frame frame, std::span<const Token> onwards) {
  if (frame.size() == 1 && frame[0].label == alphabet_.blank()) {
    passBlank(frame[0].logProb);
    return true;
  }
  if (alphabet_[frame[0].label].opensWord) afterSpace_ = frames_ + 1;
  if (frame.size() == 1 && !scorer_.constrains() && passLabel(frame[0])) return true;

  for (const LabelScore& score : frame) frameLogProbs_[score.label + 1] = score.logProb;
  candidates_.reset(width_, Selection::partition);
  if (scorer_.constrains()) leaders_.reset(scorer_.distance(textOf(best())));
  bestScore_ = impossible;
  floor_ = candidates_.floor();
  growths_.clear();
  slots_.reset(prefixes_.size());
  for (std::uint32_t slot = 0; slot < prefixes_.size(); ++slot) slots_.put(prefixes_[slot].hash, slot);

  offerStays();
  for (const LabelScore& score : frame) {
    if (score.label != alphabet_.blank()) offerGrowths(score, &score == frame.data(), onwards);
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

// Most other frames: one label, with which every prefix grows or every prefix stays. Returns false otherwise.
bool PrefixBeam::passLabel(LabelScore label) {
  const bool repeats = prefixes_[0].last == label.label;
  for (const Prefix& prefix : prefixes_) {
    const bool isAbsorbed = label.label == alphabet_.delimiter() && absorbsDelimiter(prefix);
    const bool isPlain = repeats ? prefix.last == label.label && prefix.mass.blank == impossible
                                 : prefix.last != label.label && !isAbsorbed;
    if (!isPlain) return false;
  }
  double best = impossible;
  for (Prefix& prefix : prefixes_) {
    if (repeats) {
      prefix.mass.total = prefix.mass.label += label.logProb;
      prefix.labelPath.logProb += label.logProb;
      prefix.labelPath.last.lengthen(label.logProb);
      continue;
    }
    // No other prefix has this text state, so it need not be copied.
    const double textScore =
        scorer_.active() ? scorer_.append(texts_[prefix.text], label.label, skipsSpace(prefix)) : 0;
    grow(prefix, {label, hashWith(prefix.hash, label.label), textScore, prefix.text});
    best = std::max(best, prefix.score());
  }
  if (!repeats && scorer_.active()) {
    std::erase_if(prefixes_, [&](const Prefix& prefix) { return prefix.score() < best - threshold_; });
  }
  ++frames_;
  return true;
}

void PrefixBeam::offer(double score, double total, std::uint32_t slot, Token growth, std::uint32_t text) {
  const Candidate candidate{.score = score, .sum = total, .parent = slot, .token = growth};
  if (scorer_.constrains()) leaders_.offer(scorer_.distance(texts_[text]), candidate);
  if (score < floor_) return;
  candidates_.offer(candidate);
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
      parent = slots_.find(prefix.parentHash);
      const double arriving = parent == absent ? impossible : prefixes_[parent].massBefore(prefix.last);
      mass.label = logAdd(prefix.mass.label, arriving) + repeat;
      mass.total = logAdd(mass.blank, mass.label);
    }
    offer(mass.total + prefix.textScore, mass.total, slot, noToken, prefix.text);
  }
}

void PrefixBeam::offerGrowths(LabelScore label, bool isBest, std::span<const Token> onwards) {
  const double gain = scorer_.active() ? scorer_.largestGain(label.label) : 0;
  const bool isDelimiter = label.label == alphabet_.delimiter();
  for (std::uint32_t slot = 0; slot < prefixes_.size(); ++slot) {
    const Prefix& prefix = prefixes_[slot];
    const double total = prefix.massBefore(label.label) + label.logProb;
    const bool mayLead = prefix.leads && total != impossible && (isBest || onwards[slot] == label.label);
    if ((total + prefix.textScore + gain < floor_ && !mayLead) || (isDelimiter && absorbsDelimiter(prefix))) continue;
    const std::uint64_t hash = hashWith(prefix.hash, label.label);
    // A longer prefix that is already in the beam has taken this mass as it stayed.
    if (slots_.find(hash) != absent) continue;
    double textScore = 0;
    if (scorer_.active()) {
      textScore = scorer_.append(texts_.emplace_back(texts_[prefix.text]), label.label, skipsSpace(prefix));
      if (mayLead ? textScore == impossible : total + textScore < floor_) {
        texts_.pop_back();
        continue;
      }
    }
    growths_.push_back({label, hash, textScore, static_cast<std::uint32_t>(texts_.size() - 1)});
    offer(total + textScore, total, slot, static_cast<Token>(growths_.size() - 1), growths_.back().text);
  }
}

bool PrefixBeam::adoptBest() {
  if (bestScore_ == impossible) return false;
  const std::span<Candidate> best = candidates_.unsorted();
  nextPrefixes_.clear();
  for (const Candidate& candidate : best) {
    if (candidate.score < floor_) continue;
    adopt(candidate);
    if (scorer_.constrains()) best[nextPrefixes_.size() - 1] = candidate;
  }
  if (scorer_.constrains()) adoptLeaders(best.first(nextPrefixes_.size()));
  prefixes_.swap(nextPrefixes_);
  ++frames_;
  return true;
}

// `kept` are the candidates that the next prefixes came from.
void PrefixBeam::adoptLeaders(std::span<const Candidate> kept) {
  for (const auto& [rank, leader] : leaders_.nearest()) {
    const auto found = std::ranges::find_if(
        kept, [&](const Candidate& other) { return other.parent == leader.parent && other.token == leader.token; });
    if (found == kept.end()) adopt(leader);
    (found == kept.end() ? nextPrefixes_.back() : nextPrefixes_[found - kept.begin()]).leads = true;
  }
}

void PrefixBeam::adopt(const Candidate& candidate) {
  Prefix& next = nextPrefixes_.emplace_back(prefixes_[candidate.parent]);
  next.leads = false;
  candidate.token == noToken ? stay(candidate.parent, next) : grow(next, growths_[candidate.token]);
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

void PrefixBeam::grow(Prefix& prefix, const Growth& growth) {
  const Label& label = alphabet_[growth.label.label];
  const bool afterSpace = prefix.last != noToken && (label.opensWord || prefix.last == alphabet_.delimiter() ||
                                                     alphabet_[prefix.last].closesWord);
  if (afterSpace && !label.text.empty()) prefix.textHash = hashWith(prefix.textHash, ' ');
  for (const char byte : label.text) prefix.textHash = hashWith(prefix.textHash, static_cast<std::uint8_t>(byte));
  const double total = prefix.massBefore(growth.label.label) + growth.label.logProb;
  prefix.labelPath = pathInto(prefix, growth.label);
  prefix.blankPath.logProb = impossible;
  prefix.mass = {impossible, total, total};
  prefix.parentHash = std::exchange(prefix.hash, growth.hash);
  prefix.beforeLast = std::exchange(prefix.last, growth.label.label);
  prefix.text = growth.text;
  prefix.textScore = growth.textScore;
  grown_ = true;
}

Path PrefixBeam::pathInto(const Prefix& parent, LabelScore label) {
  const Path& before = parent.pathBefore(label.label);
  const NodeId earlier = parent.last == noToken ? before.earlier : tree_.extend(before.earlier, before.last);
  return {before.logProb + label.logProb, earlier, TokenSpan::at(frames_, label)};
}

void PrefixBeam::pause() {
  Prefix prefix = best();
  const Path& path = prefix.blankPath;
  prefix.blankPath = {path.logProb, tree_.extend(path.earlier, path.last), {}};
  prefix.labelPath = {};
  prefix.mass = {prefix.mass.blank, impossible, prefix.mass.blank};
  prefix.last = noToken;
  if (scorer_.active()) prefix.textScore = scorer_.appendPause(texts_[prefix.text]);
  prefixes_.assign(1, prefix);
}

const Prefix& PrefixBeam::best() const {
  return *std::max_element(prefixes_.begin(), prefixes_.end(),
                           [](const Prefix& a, const Prefix& b) { return a.score() < b.score(); });
}

void PrefixBeam::dropImpossible() {
  std::erase_if(prefixes_, [](const Prefix& prefix) { return prefix.mass.total == impossible; });
}

void PrefixBeam::collectGarbage(std::size_t committed) {
  if (texts_.size() > 4 * prefixes_.size() + collectedAt) {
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
