#include "base/halves.hpp"
#include "base/score_row.hpp"
#include "guard.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

// The halves lie in the inbox just after the room for their floats.
void widenInbox(std::size_t count) {
  auto* floats = reinterpret_cast<float*>(inboxStart());
  widenHalves({reinterpret_cast<const std::uint16_t*>(floats + count), count}, floats);
}

void logSoftmaxInbox(std::size_t count, std::size_t width, std::size_t firstRow) {
  ScoreRow row(ScoreKind::logits);
  forEachRow(count, width, [&](std::span<float> values) {
    row.read(values, firstRow++);
    row.writeLogProbs(values.data());
  });
}

}  // namespace

EMSCRIPTEN_BINDINGS(scores) {
  emscripten::function("widenInbox", &widenInbox);
  emscripten::function("logSoftmaxInbox", guarded<&logSoftmaxInbox>);
}

}  // namespace beamkit::bindings
