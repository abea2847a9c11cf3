#include "ctc/prefix_search.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/log_add.hpp"

namespace beamkit {
namespace {

using IndexOfHash = ankerl::unordered_dense::map<std::uint64_t, std::uint32_t>;

std::uint64_t hashOfText(const Transcript& transcript) {
  std::uint64_t hash = 0;
  for (const Word& word : transcript.words()) {
    for (const char32_t character : word.text) hash = hashWith(hash, character);
    hash = hashWith(hash, ' ');
  }
  return hash;
}

}  // namespace

PrefixSearch::PrefixSearch(const Language& language, const CtcOptions& options)
    : alphabet_(language.alphabet),
      options_(options),
      scorer_(language, options_),
      beam_(alphabet_, scorer_, options_),
      guide_(language, scorer_, options.tokenThreshold),
      doubts_(alphabet_, !scorer_.active()),
      recombiner_(scorer_, doubts_),
      committer_(alphabet_, scorer_, doubts_, options.commitDelay),
      recombines_(options.nBest == 1 && std::isfinite(options.beamThreshold)),
      hasLexicon_(language.lexicon.has_value()) {}

void PrefixSearch::step(FrameSource& frame) {
  if (!scorer_.constrains()) {
    beam_.step(frame.likely(options_.tokenThreshold));
  } else if (stuck_ || !guide_.step(beam_, frame)) {
    stuck_ = true;
    return;
  }
  // Doing it after every frame would cost more than it saves.
  constexpr std::uint32_t framesPerRecombination = 4;
  const std::size_t tokens = committed().tokens().size();
  if (beam_.frames() % framesPerRecombination == 0) {
    if (recombines_ && beam_.takeGrown() && beam_.prefixes().size() > 1) recombiner_.update(beam_, tokens);
    beam_.collectGarbage(tokens);
  }
  committer_.update(beam_);
}

std::vector<PrefixSearch::Outcome> PrefixSearch::outcomes() {
  const std::span<const Prefix> prefixes = beam_.prefixes();
  std::vector<Outcome> ended;
  std::vector<Candidate> order;
  for (std::uint32_t slot = 0; slot < prefixes.size(); ++slot) {
    Outcome outcome{slot, prefixes[slot].mass.total, 0, 0};
    if (scorer_.active()) {
      TextState text = beam_.textOf(prefixes[slot]);
      outcome.textScore = scorer_.finish(text);
      outcome.lmLogProb = text.lmLogProb;
    }
    if (outcome.textScore == impossible) continue;
    order.push_back({.score = outcome.score(), .parent = static_cast<std::uint32_t>(ended.size())});
    ended.push_back(outcome);
  }

  if (ended.size() <= 1) return ended;

  // The best prefix of each text stands for all, and takes their mass.
  sortByRank(order);
  IndexOfHash firstOfText(order.size());
  for (const Candidate& candidate : order) {
    const Outcome& outcome = ended[candidate.parent];
    const auto [first, isNew] = firstOfText.try_emplace(prefixes[outcome.slot].textHash, candidate.parent);
    if (!isNew) ended[first->second].logProb = logAdd(ended[first->second].logProb, outcome.logProb);
  }
  order.clear();
  for (const auto& [textHash, index] : firstOfText) {
    order.push_back({.score = ended[index].score(), .parent = index});
  }
  sortByRank(order);
  std::vector<Outcome> ranked(order.size());
  std::transform(order.begin(), order.end(), ranked.begin(),
                 [&](const Candidate& candidate) { return ended[candidate.parent]; });
  return ranked;
}

std::vector<Transcript> PrefixSearch::finish() {
  std::vector<Transcript> transcripts = results();
  if (!transcripts.empty()) return transcripts;
  if (stuck_) {
    fail(ErrorCode::noHypothesis, "At row ", beam_.frames(), ", every label that the grammar allows has probability 0");
  }
  fail(ErrorCode::noHypothesis, "No text that the grammar allows fits in the ", beam_.frames(),
       " frames. It may need more frames, or a character that the labels", hasLexicon_ ? " or the lexicon" : "",
       " lack");
}

std::vector<Transcript> PrefixSearch::results() {
  std::vector<Outcome> ranked = stuck_ ? std::vector<Outcome>() : outcomes();
  if (ranked.empty()) return {};
  // A text that skips more frames than the best is no result.
  const double lowest = hasLexicon_ ? ranked.front().logProb + Guide::skippedFrame / 2 : impossible;
  std::erase_if(ranked, [&](const Outcome& outcome) { return outcome.logProb < lowest; });
  while (options_.nBest == 1 && ranked.back().score() < ranked.front().score() - Doubts::negligible) ranked.pop_back();

  std::vector<Doubts::Hypothesis> hypotheses;
  hypotheses.reserve(ranked.size());
  for (const Outcome& outcome : ranked)
    hypotheses.push_back({&beam_.prefixes()[outcome.slot].bestPath(), outcome.score()});
  doubts_.compare(beam_.tree(), hypotheses, committed().tokens().size());

  std::vector<Transcript> transcripts;
  IndexOfHash printed;
  for (std::uint32_t index = 0; index < ranked.size() && transcripts.size() < options_.nBest; ++index) {
    Transcript transcript = transcribe(ranked[index]);
    // Different malformed bytes print alike.
    if (options_.nBest > 1 && !printed.try_emplace(hashOfText(transcript), index).second) continue;
    doubts_.conclude(transcript, index);
    transcripts.push_back(std::move(transcript));
  }
  return transcripts;
}

std::vector<TokenSpan> PrefixSearch::uncommittedTokens(const Prefix& prefix) const {
  std::vector<TokenSpan> tokens;
  prefix.bestPath().backtrack(beam_.tree(), tokens, committed().tokens().size());
  return tokens;
}

Transcript PrefixSearch::transcribe(const Outcome& outcome) {
  std::vector<TokenSpan> tokens = uncommittedTokens(beam_.prefixes()[outcome.slot]);
  if (!tokens.empty() && tokens.back().label == alphabet_.delimiter()) tokens.pop_back();
  Transcript transcript = committed();
  for (const TokenSpan& token : tokens) transcript.add(token);
  transcript.closeWord();
  transcript.score = outcome.score();
  transcript.logProb = outcome.logProb;
  transcript.lmLogProb = outcome.lmLogProb;
  return transcript;
}

StreamProgress PrefixSearch::progress() {
  const std::span<const Word> words = committed().words();
  const std::size_t closed = committed().closedWords();
  StreamProgress progress;
  progress.words = words.first(closed).subspan(wordsGiven_);
  if (std::exchange(wordsGiven_, closed) < closed) charactersGiven_ = 0;
  const std::u32string_view open = closed < words.size() ? words.back().text : std::u32string_view();
  progress.openWord = open.substr(std::exchange(charactersGiven_, open.size()));

  Transcript pending(alphabet_);
  for (const TokenSpan& token : uncommittedTokens(beam_.best())) pending.add(token);
  bool needsSpace = !open.empty() && alphabet_[pending.tokens().front().label].opensWord;
  for (const Word& word : pending.words()) {
    if (word.text.empty()) continue;
    if (std::exchange(needsSpace, true)) progress.pending += U' ';
    progress.pending += word.text;
  }
  return progress;
}

}  // namespace beamkit
