#include "base/float_formats.hpp"
#include "base/score_row.hpp"
#include "guard.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

// The halves or doubles lie in the inbox after room for twice as many floats.
void convertInbox(std::size_t count, bool halves) {
  auto* floats = reinterpret_cast<float*>(inboxStart());
  const void* source = floats + 2 * count;
  if (halves) return widenHalves({static_cast<const std::uint16_t*>(source), count}, floats);
  narrowDoubles({static_cast<const double*>(source), count}, floats);
}

// Works in place, and returns where.
Address logSoftmaxInbox(std::size_t count, std::size_t width, std::size_t firstRow) {
  ScoreRow row(ScoreKind::logits);
  forEachRow(count, width, [&](std::span<float> values) {
    row.read(values, firstRow++);
    row.writeLogProbs(values.data());
  });
  return reinterpret_cast<Address>(inboxStart());
}

}  // namespace

EMSCRIPTEN_BINDINGS(scores) {
  emscripten::enum_<ScoreKind>("ScoreKind")
      .value("probs", ScoreKind::probs)
      .value("logProbs", ScoreKind::logProbs)
      .value("logits", ScoreKind::logits)
      .value("scores", ScoreKind::scores);
  emscripten::function("convertInbox", &convertInbox);
  emscripten::function("logSoftmaxInbox", guarded<&logSoftmaxInbox>);
}

}  // namespace beamkit::bindings
