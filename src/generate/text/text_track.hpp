#pragma once

#include <optional>

#include "generate/text/output_text.hpp"

namespace beamkit {

// Where a hypothesis stands with a constraint on text. A Constraint has a small State that is cheap to copy, and:
//   State start()
//   bool step(State&, std::string_view bytes)   false refuses the bytes
//   bool finish(State&)                         the verdict at the end of the text
template <class Constraint>
struct TextTrack {
  using State = typename Constraint::State;

  State now;
  // Before the bytes that a stop string may yet cut off. Only kept up where there are stop strings.
  State settled;

  // The state that a candidate leads to, unless the constraint refuses it.
  std::optional<State> after(const Constraint& constraint, const Printed& printed, bool ends) const {
    State state = printed.stops ? settled : now;
    const bool allowed = printed.stops ? release(constraint, printed, state) : constraint.step(state, printed.bytes);
    if (!allowed || (ends && !constraint.finish(state))) return std::nullopt;
    return state;
  }

  void advance(const Constraint& constraint, const OutputText& text, const Extension& extension) {
    const Printed printed = text.print(extension.parent, extension.token);
    constraint.step(now, printed.bytes);
    if (text.hasStops()) release(constraint, printed, settled);
  }

 private:
  static bool release(const Constraint& constraint, const Printed& printed, State& state) {
    const bool allowed = constraint.step(state, printed.releasedOfHeld());
    return constraint.step(state, printed.releasedOfBytes()) && allowed;
  }
};

// A constraint as a rule. It also needs `double score(const State&)`: what the text has earned so far, or
// `impossible` if a token must not end there.
template <class Constraint>
class TextRule : public Rule {
 public:
  TextRule(std::shared_ptr<const Constraint> constraint, const OutputText& text, const Endings& endings)
      : constraint_(std::move(constraint)), text_(text), endings_(endings) {}

  void start(const Phrases& prompts) override {
    tracks_.assign(prompts.size(), {constraint_->start(), constraint_->start()});
  }

  void advance(std::span<const Extension> rows) override {
    tracks_.advance(rows,
                    [this](auto& track, const Extension& extension) { track.advance(*constraint_, text_, extension); });
  }

  void look(const Position& position, ScoreRow& /*row*/, RuleSpan /*earlier*/) override {
    // A forced token may have made the text impossible.
    const double score = constraint_->score(stateAt(position.row));
    scoreBefore_ = score == impossible ? 0 : score;
  }

  double apply(const Position& position, Token token, double value) const override {
    if (value == impossible) return value;
    const auto& track = tracks_[position.row];
    const auto next = track.after(*constraint_, text_.print(position.row, token), endings_.ends(position.row, token));
    return next ? value + (constraint_->score(*next) - scoreBefore_) : impossible;
  }

 protected:
  const Constraint& constraint() const { return *constraint_; }
  const typename Constraint::State& stateAt(std::size_t row) const { return tracks_[row].now; }

 private:
  std::shared_ptr<const Constraint> constraint_;
  const OutputText& text_;
  const Endings& endings_;
  RowStates<TextTrack<Constraint>> tracks_;
  double scoreBefore_ = 0;
};

}  // namespace beamkit
