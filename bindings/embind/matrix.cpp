#include <array>
#include <optional>

#include "guard.hpp"
#include "hypothesis.hpp"
#include "matrix/matrix_search.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

// The chain arrives in rows like any scores, so the search starts only after it.
struct MatrixJob {
  MatrixOptions options;
  Chain chain;
  std::optional<MatrixSearch> search;

  MatrixSearch& started() { return search ? *search : search.emplace(options, std::move(chain)); }
};

// Converting a value object would take longer than a whole search of a small matrix.
MatrixJob* create(ScoreKind input, std::size_t steps, std::size_t vocabSize, std::size_t beamWidth, std::size_t nBest,
                  Selection selection, bool exact) {
  return new MatrixJob{{input, steps, vocabSize, beamWidth, nBest, selection, exact}, {}, {}};
}

enum class ChainPart : std::uint8_t { transitions, startScores, endScores };

void pushChain(MatrixJob& job, ChainPart which, std::size_t count) {
  const auto part = static_cast<std::size_t>(which);
  constexpr std::array names{"transitions", "startScores", "endScores"};
  std::vector<double>& scores = *std::array{&job.chain.transitions, &job.chain.startScores, &job.chain.endScores}[part];
  ScoreRow row(ScoreKind::scores, names[part]);
  forEachRow(count, job.options.vocabSize, [&](std::span<const float> values) {
    row.read(values, scores.size() / values.size());
    scores.resize(scores.size() + values.size());
    row.writeLogProbs(&scores[scores.size() - values.size()]);
  });
}

void push(MatrixJob& job, std::size_t count) {
  MatrixSearch& search = job.started();
  forEachRow(count, job.options.vocabSize, [&](std::span<const float> values) { search.push(values); });
}

Address finish(MatrixJob& job) {
  const auto beams = job.started().finish();
  Reply reply;
  reply.add(beams.size());
  std::vector<MatrixSearch::Step> steps;
  for (const MatrixSearch::Beam& beam : beams) {
    job.started().tree().backtrack(beam.node, steps);
    addHypothesis(reply, beam.sum, steps);
  }
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(matrix) {
  emscripten::enum_<Selection>("Selection")
      .value("auto", Selection::automatic)
      .value("heap", Selection::heap)
      .value("partition", Selection::partition)
      .value("sort", Selection::sort);
  emscripten::enum_<ChainPart>("ChainPart")
      .value("transitions", ChainPart::transitions)
      .value("startScores", ChainPart::startScores)
      .value("endScores", ChainPart::endScores);
  emscripten::class_<MatrixJob>("MatrixJob")
      .class_function("create(input, steps, vocabSize, beamWidth, nBest, selection, exact)", guarded<&create>, owned)
      .function("pushChain", guarded<&pushChain>)
      .function("push", guarded<&push>)
      .function("finish", guarded<&finish>);
}

}  // namespace beamkit::bindings
