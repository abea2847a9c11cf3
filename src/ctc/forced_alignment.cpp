#include "ctc/forced_alignment.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace beamkit {
namespace {

// Frames × states: about 40 seconds of speech.
constexpr std::uint64_t mostShortCells = 1 << 21;
constexpr std::size_t mostFrames = 1 << 22;

// A filler takes a frame's best label at this loss, so the text's own letters win wherever they fit.
constexpr double fillerLoss = 2;
// One misheard word costs less than these, so only passages are passed over.
constexpr Leniency lenient{.fillerCost = 20, .skipCost = 80};
// With fewer labels, any reading shares runs with any short text.
constexpr std::size_t fewestTellingLabels = 10;

std::uint32_t checkedFrames(std::size_t frames) {
  if (frames > mostFrames) {
    fail(ErrorCode::limit, "Aligning ", frames, " frames is above the limit of ", mostFrames, "; align them in parts");
  }
  return static_cast<std::uint32_t>(frames);
}

[[noreturn]] void failToAlign(std::uint32_t frames) {
  fail(ErrorCode::noHypothesis, "The text cannot be aligned with these ", frames,
       " frames: they are too few, or it needs a label whose probability is 0");
}

}  // namespace

ForcedAlignment::ForcedAlignment(const Alphabet& alphabet, const Speller& speller, std::span<const std::string> words,
                                 std::size_t frames)
    : alphabet_(alphabet),
      speller_(speller),
      words_(spellWrittenWords(speller, words)),
      graph_(alphabet, speller, words_),
      frames_(checkedFrames(frames)),
      isShort_(std::uint64_t{frames} * graph_.states.size() <= mostShortCells),
      logProbs_(alphabet.size()),
      loadedAt_(alphabet.size()) {
  if (!isShort_) return;
  for (const AlignmentGraph::State& state : graph_.states) {
    if (state.label == AlignmentGraph::filler || loadedAt_[state.label] != 0) continue;
    loadedAt_[state.label] = 1;
    keptLabels_.push_back(state.label);
  }
}

void ForcedAlignment::push(FrameReader& frame) {
  if (pass_ == Pass::reading) return read(frame);
  loadWindow(frame);
  step();
}

void ForcedAlignment::read(FrameReader& frame) {
  const LabelScore best = frame.likely(0).front();
  const std::string& text = alphabet_[best.label].text;
  if (best.label != lastRead_ && !text.empty() && text != " ") {
    reading_.text += speller_.folded(text);
    reading_.frames.resize(reading_.text.size(), frame_);
  }
  lastRead_ = best.label;
  speaks_.push_back(!text.empty());
  fillerLogProbs_.push_back(std::max(frame.logProb(alphabet_.blank()), best.logProb - fillerLoss));
  for (const Token label : keptLabels_) keptLogProbs_.push_back(frame.logProb(label));
  ++frame_;
}

void ForcedAlignment::loadWindow(FrameReader& frame) {
  ++pushes_;
  const auto load = [&](Token label) {
    if (label == AlignmentGraph::filler || loadedAt_[label] == pushes_) return;
    loadedAt_[label] = pushes_;
    logProbs_[label] = frame.logProb(label);
  };
  const std::uint32_t end = graph_.firstState[band_[frame_].last + 1];
  for (std::uint32_t state = graph_.firstState[band_[frame_].first]; state < end; ++state) {
    load(graph_.states[state].label);
  }
  if (pass_ == Pass::sum) load(path_[frame_].label);
}

void ForcedAlignment::step() {
  if (pass_ == Pass::bestPath) {
    best_->step(logProbs_, fillerLogProbs_[frame_]);
  } else {
    sum_->step(band_[frame_], logProbs_);
    path_[frame_].logProb = logProbs_[path_[frame_].label];
  }
  ++frame_;
}

bool ForcedAlignment::endPass() {
  while (pass_ != Pass::sum) {
    pass_ == Pass::reading ? startBestPath() : startSum();
    frame_ = 0;
    if (!isShort_) return true;
    for (auto kept = keptLogProbs_.begin(); frame_ < frames_; step()) {
      for (const Token label : keptLabels_) logProbs_[label] = *kept++;
    }
  }
  return false;
}

void ForcedAlignment::startBestPath() {
  const std::vector<Anchor> anchors = findAnchors(reading_, graph_.text);
  band_ = isShort_ ? Band(frames_, {0, static_cast<std::uint32_t>(graph_.text.size())})
                   : bandThrough(anchors, reading_, frames_, graph_);
  // Without anchors the model may simply hear badly, and every word is placed where it fits best.
  const bool isAnchored = !anchors.empty() && (!isShort_ || alphabet_.printing().size() >= fewestTellingLabels);
  best_ = std::make_unique<BestAlignment>(graph_, band_, isAnchored ? lenient : Leniency{});
  pass_ = Pass::bestPath;
}

void ForcedAlignment::startSum() {
  const std::optional<std::vector<std::uint32_t>> path = best_->path();
  best_.reset();
  if (!path) failToAlign(frames_);
  std::uint32_t word = 0;
  for (const std::uint32_t index : *path) {
    const AlignmentGraph::State& state = graph_.states[index];
    while (word + 1 < words_.size() && graph_.wordStarts[word + 1] < state.position) ++word;
    path_.push_back({state.label == AlignmentGraph::filler ? alphabet_.blank() : state.label, 0});
    wordOfFrame_.push_back(word);
  }
  if (!isShort_) dropSkippedText(*path);
  sum_ = std::make_unique<AlignmentSum>(graph_);
  pass_ = Pass::sum;
}

// Makes the graph and the band those of a text without what the best path jumped over.
void ForcedAlignment::dropSkippedText(std::span<const std::uint32_t> path) {
  std::vector<std::uint8_t> isSkipped(graph_.text.size());
  std::uint32_t reached = 0;
  for (const std::uint32_t index : path) {
    const AlignmentGraph::State& state = graph_.states[index];
    if (state.label == AlignmentGraph::filler) std::fill_n(isSkipped.begin() + reached, state.position - reached, 1);
    reached = state.position;
  }
  std::vector<std::uint32_t> newPositions{0};
  for (std::size_t word = 0; word < words_.size(); ++word) {
    std::string& kept = words_[word].spelled;
    kept.clear();
    for (std::uint32_t at = graph_.wordStarts[word]; at < graph_.wordStarts[word + 1]; ++at) {
      const bool isSpace = at + 1 == graph_.wordStarts[word + 1];
      if (!isSpace && !isSkipped[at]) kept += graph_.text[at];
      newPositions.push_back(newPositions.back() + (isSpace ? !kept.empty() : !isSkipped[at]));
    }
  }
  if (newPositions.back() == graph_.text.size()) return;
  graph_ = AlignmentGraph(alphabet_, speller_, words_);
  // A path that waited before a dropped word's space now waits before an earlier one.
  for (Window& window : band_) window = {std::max(newPositions[window.first], 1U) - 1, newPositions[window.last]};
}

std::vector<Transcript> ForcedAlignment::finish() {
  // Where the labels lack part of the text, the rest need not explain every frame.
  const auto isPartial = [](const WrittenWord& word) {
    return word.spelled.empty() || word.lacksStart || word.lacksEnd;
  };
  if (isShort_ && sum_->logProb() == impossible && std::none_of(words_.begin(), words_.end(), isPartial)) {
    failToAlign(frames_);
  }
  std::vector<TokenSpan> tokens;
  const Token delimiter = alphabet_.delimiter();
  for (std::uint32_t frame = 0; frame < frames_; ++frame) {
    const LabelScore score = path_[frame];
    if (!tokens.empty() && tokens.back().end == frame && tokens.back().label == score.label) {
      tokens.back().lengthen(score.logProb);
      continue;
    }
    const bool spare = score.label == delimiter && (tokens.empty() || tokens.back().label == delimiter);
    if (score.label != alphabet_.blank() && !spare) tokens.push_back(TokenSpan::at(frame, score));
  }
  if (!tokens.empty() && tokens.back().label == delimiter) tokens.pop_back();

  Transcript transcript(alphabet_);
  for (const TokenSpan& token : tokens) {
    if (token.label != delimiter) transcript.skipToWord(wordOfFrame_[token.start]);
    transcript.add(token);
  }
  transcript.skipToWord(words_.size());
  fillGaps(transcript.words(), words_, speaks_);
  transcript.score = transcript.logProb = sum_->logProb();
  return {transcript};
}

}  // namespace beamkit
