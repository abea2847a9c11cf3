#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "grammar/automaton.hpp"
#include "grammar/step_cache.hpp"

namespace beamkit {

// A set of texts, read a byte at a time. It knows no vocabulary, and serves any number of searches on one thread.
class Grammar {
 public:
  using ByteSet = grammar::ByteSet;
  // The distance of a state that has no ending.
  static constexpr std::uint32_t never = grammar::never;

  // One counted pointer. It stays valid whatever the cache drops. A default State may only be assigned to.
  class State {
   public:
    State() = default;
    // States with equal keys have the same continuations.
    std::uint64_t key() const { return position_.key(); }
    bool operator==(const State& other) const { return key() == other.key(); }
    auto operator<=>(const State& other) const { return key() <=> other.key(); }

   private:
    friend class Grammar;
    grammar::Ref<grammar::Position> position_;
  };

  explicit Grammar(std::unique_ptr<grammar::Automaton> automaton);
  static std::shared_ptr<const Grammar> choices(std::vector<std::string> texts);

  // If the grammar matches nothing, its distance is `never` and every step fails.
  State start() const { return start_; }

  // False if no text of the grammar goes on that way; the state is then unchanged.
  bool step(State& state, std::uint8_t byte) const { return step(state, {reinterpret_cast<const char*>(&byte), 1}); }
  bool step(State& state, std::string_view bytes) const;

  bool accepts(const State& state) const { return state.position_->cost.known == 0; }
  bool matches(std::string_view text) const;

  // Holds every byte that may follow, and perhaps others. If it holds one byte, no other can follow.
  ByteSet nextBytes(const State& state) const;

  // The bytes in a shortest ending: 0 if the state accepts, and otherwise some next byte lowers it. Under a negation
  // or a rule of uniqueness the ending may not be the shortest, and may take a bounded search; if that search
  // gives up, this is a lower bound.
  std::uint32_t distance(const State& state) const { return distanceOf(*state.position_); }

  // An ending of at most `distance` bytes. Empty if the state accepts, or if no ending was found.
  std::string shortestEnding(const State& state) const;

  // The text without JSON's layout. Results that agree in this count as one.
  std::string canonical(std::string_view text) const { return automaton_->canonical(text); }

 private:
  using Position = grammar::Position;
  class EndingSearch;

  // The cache or `from` owns the result, until the next call.
  const Position* follow(const Position& from, std::uint8_t byte) const;
  const Position* followAfresh(const Position& from, std::uint8_t byte) const;
  grammar::Ref<Position> followAll(const Position& from, std::string_view bytes) const;
  void findShortestText();
  std::uint32_t distanceOf(const Position& position) const {
    return position.cost.exact() ? position.cost.known : searchedDistance(position);
  }
  std::uint32_t searchedDistance(const Position& position) const;
  ByteSet endingBytes(const Position& position) const;

  std::unique_ptr<grammar::Automaton> automaton_;
  mutable grammar::StepCache cache_;
  mutable int failedSearches_ = 0;
  State start_;
};

}  // namespace beamkit
