#include "ctc/prefix_search.hpp"

#include <algorithm>

#include "base/log_add.hpp"

namespace beamkit {
namespace {

bool sameText(const Transcript& a, const Transcript& b) {
  return std::equal(a.words().begin(), a.words().end(), b.words().begin(), b.words().end(),
                    [](const Word& x, const Word& y) { return x.text == y.text; });
}

// Different malformed bytes print alike.
bool repeatsMalformed(const std::vector<Transcript>& earlier, const Transcript& transcript) {
  const auto isMalformed = [](const Word& word) {
    return word.text.find(replacementCharacter) != std::u32string::npos;
  };
  return std::any_of(transcript.words().begin(), transcript.words().end(), isMalformed) &&
         std::any_of(earlier.begin(), earlier.end(),
                     [&](const Transcript& other) { return sameText(other, transcript); });
}

}  // namespace

PrefixSearch::PrefixSearch(const Language& language, const CtcOptions& options)
    : alphabet_(language.alphabet),
      options_(options),
      scorer_(language, options_),
      beam_(alphabet_, scorer_, options_),
      committer_(alphabet_, options.commitDelay) {}

void PrefixSearch::step(FrameSource& frame) {
  stuck_ = stuck_ || !(beam_.step(frame.likely(options_.tokenThreshold)) || beam_.step(frame.wide()));
  if (stuck_) return;
  committer_.update(beam_);
  beam_.collectGarbage(committed().tokens().size());
}

std::vector<PrefixSearch::Outcome> PrefixSearch::outcomes() {
  const std::span<const Prefix> prefixes = beam_.prefixes();
  std::vector<Outcome> ended;
  std::vector<Candidate> order;
  for (std::uint32_t slot = 0; slot < prefixes.size(); ++slot) {
    Outcome outcome{slot, prefixes[slot].mass.total, 0, 0};
    if (scorer_.active()) {
      TextState text = beam_.textOf(slot);
      outcome.textScore = scorer_.finish(text);
      outcome.lmLogProb = text.lmLogProb;
    }
    if (outcome.textScore == impossible) continue;
    order.push_back({.score = outcome.logProb + outcome.textScore, .parent = static_cast<std::uint32_t>(ended.size())});
    ended.push_back(outcome);
  }

  // The best prefix of each text stands for all, and takes their mass.
  sortByRank(order);
  ankerl::unordered_dense::map<std::uint64_t, std::uint32_t> firstOfText(order.size());
  for (const Candidate& candidate : order) {
    const Outcome& outcome = ended[candidate.parent];
    const auto [first, isNew] = firstOfText.try_emplace(prefixes[outcome.slot].textHash, candidate.parent);
    if (!isNew) ended[first->second].logProb = logAdd(ended[first->second].logProb, outcome.logProb);
  }
  order.clear();
  for (const auto& [textHash, index] : firstOfText) {
    order.push_back({.score = ended[index].logProb + ended[index].textScore, .parent = index});
  }
  sortByRank(order);
  std::vector<Outcome> ranked(order.size());
  std::transform(order.begin(), order.end(), ranked.begin(),
                 [&](const Candidate& candidate) { return ended[candidate.parent]; });
  return ranked;
}

std::vector<Transcript> PrefixSearch::finish() {
  std::vector<Transcript> transcripts;
  for (const Outcome& outcome : outcomes()) {
    Transcript transcript = transcribe(uncommittedTokens(beam_.prefixes()[outcome.slot]), outcome);
    if (!repeatsMalformed(transcripts, transcript)) transcripts.push_back(std::move(transcript));
    if (transcripts.size() == options_.nBest) break;
  }
  if (transcripts.empty()) transcripts.push_back(completedWordsOfBest());
  return transcripts;
}

// For when every prefix ends inside a word of the lexicon.
Transcript PrefixSearch::completedWordsOfBest() {
  const Prefix& best = beam_.best();
  const auto slot = static_cast<std::uint32_t>(&best - beam_.prefixes().data());
  std::vector<TokenSpan> tokens = uncommittedTokens(best);
  for (bool inLastWord = true; inLastWord && !tokens.empty(); tokens.pop_back()) {
    inLastWord = !alphabet_[tokens.back().label].opensWord;
  }
  const TextState& text = beam_.textOf(slot);
  return transcribe(std::move(tokens), {slot, best.mass.total, text.settled, text.lmLogProb});
}

std::vector<TokenSpan> PrefixSearch::uncommittedTokens(const Prefix& prefix) const {
  std::vector<TokenSpan> tokens;
  prefix.bestPath().backtrack(beam_.tree(), tokens, committed().tokens().size());
  return tokens;
}

Transcript PrefixSearch::transcribe(std::vector<TokenSpan> tokens, const Outcome& outcome) const {
  if (!tokens.empty() && tokens.back().label == alphabet_.delimiter()) tokens.pop_back();
  Transcript transcript = committed();
  for (const TokenSpan& token : tokens) transcript.add(token);
  transcript.closeWord();
  transcript.score = outcome.logProb + outcome.textScore;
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
