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

MatrixJob* create(int input, std::size_t steps, std::size_t vocabSize, std::size_t beamWidth, std::size_t nBest,
                  int selection, bool exact) {
  const MatrixOptions options{static_cast<ScoreKind>(input),     steps, vocabSize, beamWidth, nBest,
                              static_cast<Selection>(selection), exact};
  return new MatrixJob{options, {}, {}};
}

void pushChain(MatrixJob& job, std::size_t part, std::size_t count) {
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
  emscripten::class_<MatrixJob>("MatrixJob")
      .class_function("create", guarded<&create>, owned)
      .function("pushChain", guarded<&pushChain>)
      .function("push", guarded<&push>)
      .function("finish", guarded<&finish>);
}

}  // namespace beamkit::bindings
