#include "generate/drafter.hpp"

#include <algorithm>

#include "base/hash.hpp"

namespace beamkit {

Drafter::Drafter(const GenerateJob& job, std::span<const Token> prompt) : job_(job) {
  for (const Token token : prompt) remember(token);
}

std::uint64_t Drafter::hashOfLast(std::size_t count) const {
  std::uint64_t hash = 0;
  for (const Token token : std::span(tokens_).last(count)) hash = hashWith(hash, token);
  return hash;
}

void Drafter::remember(Token token) {
  for (std::size_t count = 1; count <= std::min(longestMatch, tokens_.size()); ++count) {
    followers_[hashOfLast(count)] = static_cast<std::uint32_t>(tokens_.size());
  }
  tokens_.push_back(token);
}

// `following`, unless 0, is where the copy that gave the last token goes on. Of equal matches, that one wins.
Drafter::Guess Drafter::lookUp(std::size_t following) const {
  std::size_t followed = 0;
  while (followed < std::min(longestMatch, following) &&
         tokens_[following - 1 - followed] == tokens_[tokens_.size() - 1 - followed])
    ++followed;
  for (std::size_t count = std::min(longestMatch, tokens_.size()); count > followed; --count) {
    const auto found = followers_.find(hashOfLast(count));
    if (found != followers_.end()) return {tokens_[found->second], count, found->second};
  }
  return followed == 0 ? Guess() : Guess{tokens_[following], followed, following};
}

Drafter::Guess Drafter::guess(std::size_t following, const GrammarRule::State& state) const {
  const Guess copied = lookUp(following);
  if (!job_.grammar) return copied;
  Guess forced;
  job_.text->tokens().forEachPrefix(job_.grammar->forcedText(state),
                                    [&](Token token, std::size_t /*length*/) { forced.token = token; });
  GrammarRule::State after = state;
  if (copied.token == noToken || !job_.grammar->step(after, job_.text->tokens().bytes(copied.token))) return forced;
  // A copy that the grammar allows also knows the model's layout and tokenisation.
  if (forced.token == noToken || accuracy_[copied.kind] >= accuracy_[forced.kind]) return copied;
  return forced;
}

GrammarRule::State Drafter::grammarState() const {
  return job_.grammar ? job_.grammar->stateAt(0) : GrammarRule::State();
}

void Drafter::append(Token token) {
  constexpr double learningRate = 0.1;
  const bool right = token == next_.token;
  if (next_.token != noToken) accuracy_[next_.kind] += learningRate * (right - accuracy_[next_.kind]);
  remember(token);
  next_ = guess(right && next_.source > 0 ? next_.source + 1 : 0, grammarState());
}

std::vector<Token> Drafter::draft(std::size_t most) {
  // One more position costs about a tenth of a call, and the first costs more.
  constexpr double leastChanceOfFirst = 0.35;
  constexpr double leastChance = 0.2;
  const std::size_t known = tokens_.size();
  GrammarRule::State state = grammarState();
  double chance = 1;
  for (Guess next = next_; next.token != noToken && tokens_.size() - known < most;) {
    chance *= accuracy_[next.kind];
    if (chance < (tokens_.size() == known ? leastChanceOfFirst : leastChance) || job_.endings.eos.contains(next.token))
      break;
    tokens_.push_back(next.token);
    if (job_.grammar) job_.grammar->step(state, job_.text->tokens().bytes(next.token));
    next = guess(next.source > 0 ? next.source + 1 : 0, state);
  }
  std::vector<Token> draft(tokens_.begin() + static_cast<std::ptrdiff_t>(known), tokens_.end());
  tokens_.resize(known);
  return draft;
}

}  // namespace beamkit
