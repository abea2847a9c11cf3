#include "ctc/forced_alignment.hpp"

#include "base/error.hpp"
#include "base/log_add.hpp"

namespace beamkit {
namespace {

constexpr std::uint64_t mostCells = std::uint64_t{1} << 29;
constexpr std::size_t mostSources = 256;
constexpr std::uint32_t unused = UINT32_MAX;

}  // namespace

ForcedAlignment::ForcedAlignment(const Alphabet& alphabet, const Spellings& spellings, std::size_t frames)
    : alphabet_(alphabet), indexOfLabel_(alphabet.size(), unused) {
  const auto edgeCount = static_cast<std::uint32_t>(spellings.edges.size());
  const std::size_t states = edgeCount + spellings.positions;
  if (std::uint64_t{frames} * states > mostCells) {
    fail(ErrorCode::limit, "Aligning ", frames, " frames with a text of ", states, " states is above the limit of ",
         mostCells, " pairs; align it in parts");
  }
  std::vector<std::vector<std::uint32_t>> arriving(spellings.positions);
  for (std::uint32_t edge = 0; edge < edgeCount; ++edge) arriving[spellings.edges[edge].to].push_back(edge);

  std::vector<std::uint32_t> sources;
  for (std::uint32_t edge = 0; edge < edgeCount; ++edge) {
    const auto [from, to, label] = spellings.edges[edge];
    sources = {edge, edgeCount + from};
    // The same label twice needs a blank between.
    for (const std::uint32_t before : arriving[from]) {
      if (spellings.edges[before].label != label) sources.push_back(before);
    }
    addState(label, sources);
  }
  for (std::uint32_t position = 0; position < spellings.positions; ++position) {
    sources = {edgeCount + position};
    sources.insert(sources.end(), arriving[position].begin(), arriving[position].end());
    addState(alphabet.blank(), sources);
    if (position >= spellings.firstEnd) finalStates_.insert(finalStates_.end(), sources.begin(), sources.end());
  }

  masses_.resize(states);
  masses_[edgeCount] = {0, 0};
  nextMasses_.resize(states);
  frameLogProbs_.resize(labels_.size());
  choices_.resize(frames * states);
  logProbs_.resize(frames * labels_.size());
}

void ForcedAlignment::addState(Token label, const std::vector<std::uint32_t>& sources) {
  if (sources.size() > mostSources)
    fail(ErrorCode::limit, "More than ", mostSources - 2, " labels can end at one place in the text");
  if (indexOfLabel_[label] == unused) {
    indexOfLabel_[label] = static_cast<std::uint32_t>(labels_.size());
    labels_.push_back(label);
  }
  labelIndex_.push_back(indexOfLabel_[label]);
  sources_.insert(sources_.end(), sources.begin(), sources.end());
  sourcesStart_.push_back(static_cast<std::uint32_t>(sources_.size()));
}

void ForcedAlignment::push(FrameReader& frame) {
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    frameLogProbs_[i] = frame.logProb(labels_[i]);
    logProbs_[frames_ * labels_.size() + i] = static_cast<float>(frameLogProbs_[i]);
  }
  std::uint8_t* choices = &choices_[frames_++ * masses_.size()];
  for (std::size_t state = 0; state < masses_.size(); ++state) {
    Reach mass = masses_[state];
    for (std::uint32_t i = sourcesStart_[state] + 1; i < sourcesStart_[state + 1]; ++i) {
      const Reach& source = masses_[sources_[i]];
      mass.sum = logAdd(mass.sum, source.sum);
      if (source.best <= mass.best) continue;
      mass.best = source.best;
      choices[state] = static_cast<std::uint8_t>(i - sourcesStart_[state]);
    }
    const double logProb = frameLogProbs_[labelIndex_[state]];
    nextMasses_[state] = {mass.sum + logProb, mass.best + logProb};
  }
  masses_.swap(nextMasses_);
}

std::vector<Transcript> ForcedAlignment::finish() {
  double sum = impossible;
  std::uint32_t last = finalStates_.front();
  for (const std::uint32_t state : finalStates_) {
    sum = logAdd(sum, masses_[state].sum);
    if (masses_[state].best > masses_[last].best) last = state;
  }
  if (sum == impossible) {
    fail(ErrorCode::noHypothesis, "The text cannot be aligned with these ", frames_,
         " frames: they are too few, or it needs a label whose probability is 0");
  }
  Transcript transcript = transcribe(bestPath(last));
  transcript.score = transcript.logProb = sum;
  return {transcript};
}

std::vector<std::uint32_t> ForcedAlignment::bestPath(std::uint32_t last) const {
  std::vector<std::uint32_t> path(frames_);
  for (std::size_t frame = frames_; frame-- > 0;) {
    path[frame] = last;
    last = sources_[sourcesStart_[last] + choices_[frame * masses_.size() + last]];
  }
  return path;
}

Transcript ForcedAlignment::transcribe(const std::vector<std::uint32_t>& path) const {
  std::vector<TokenSpan> tokens;
  const Token delimiter = alphabet_.delimiter();
  for (std::uint32_t frame = 0; frame < frames_; ++frame) {
    const std::uint32_t index = labelIndex_[path[frame]];
    const LabelScore score{labels_[index], logProbs_[frame * labels_.size() + index]};
    if (!tokens.empty() && tokens.back().end == frame && tokens.back().label == score.label) {
      tokens.back().lengthen(score.logProb);
      continue;
    }
    const bool spare = score.label == delimiter && (tokens.empty() || tokens.back().label == delimiter);
    if (score.label != alphabet_.blank() && !spare) tokens.push_back(TokenSpan::at(frame, score));
  }
  if (!tokens.empty() && tokens.back().label == delimiter) tokens.pop_back();
  Transcript transcript(alphabet_);
  for (const TokenSpan& token : tokens) transcript.add(token);
  transcript.closeWord();
  return transcript;
}

}  // namespace beamkit
