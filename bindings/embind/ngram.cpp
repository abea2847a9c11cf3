#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "guard.hpp"
#include "lm/arpa_reader.hpp"
#include "lm/binary_format.hpp"
#include "lm/estimate.hpp"
#include "ngram_handle.hpp"
#include "transfer.hpp"

namespace beamkit::bindings {
namespace {

NgramHandle* share(NgramModel model) { return new NgramHandle{std::make_shared<const NgramModel>(std::move(model))}; }

// JavaScript copies a binary file straight to or from the model's arrays, so it is never in the heap twice.
template <class Byte>
void addLocations(Reply& reply, const std::vector<std::span<Byte>>& arrays) {
  reply.add(static_cast<double>(arrays.size()));
  for (const std::span<Byte> array : arrays) {
    reply.add(reinterpret_cast<Address>(array.data()));
    reply.add(static_cast<double>(array.size()));
  }
}

ArpaReader* createArpaReader() { return new ArpaReader; }
void feedArpa(ArpaReader& reader) { reader.feed(Inbox().text()); }
NgramHandle* finishArpa(ArpaReader& reader) { return share(reader.finish()); }

BinaryReader* createBinaryReader(double fileSize) {
  return new BinaryReader(Inbox().text(), static_cast<std::uint64_t>(fileSize));
}

Address arraysToFill(BinaryReader& reader) {
  Reply reply;
  addLocations(reply, reader.arrays());
  return reply.address();
}

NgramHandle* finishBinary(BinaryReader& reader) { return share(reader.finish()); }

NgramHandle* estimate(std::size_t order, bool ofCharacters) {
  return share(estimateModel(Inbox().text(), order, ofCharacters ? TextUnit::character : TextUnit::word));
}

std::size_t order(const NgramHandle& handle) { return handle.model->order(); }

Address save(const NgramHandle& handle) {
  const BinaryHeader header = binaryHeader(*handle.model);
  Reply reply;
  reply.addBytes({reinterpret_cast<const std::uint8_t*>(&header), sizeof header});
  addLocations(reply, binaryArrays(*handle.model));
  return reply.address();
}

Address score(const NgramHandle& handle, std::size_t count, bool fromSentenceStart) {
  const NgramModel& model = *handle.model;
  std::vector<WordId> newestFirst(count + (fromSentenceStart ? 1 : 0), NgramModel::sentenceStart);
  Inbox inbox;
  Reply reply;
  for (std::size_t at = count; at-- > 0;) {
    const WordId asWritten = model.find(inbox.text());
    const std::string_view composed = inbox.text();
    newestFirst[at] = asWritten == NgramModel::unknownWord ? model.find(composed) : asWritten;
    reply.add(model.logProb(std::span(newestFirst).subspan(at + 1), newestFirst[at]));
  }
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(ngram) {
  emscripten::class_<NgramHandle>("NgramModel")
      .class_function("estimate", guarded<&estimate>, owned)
      .function("order", &order)
      .function("save", guarded<&save>)
      .function("score", guarded<&score>);
  emscripten::class_<ArpaReader>("ArpaReader")
      .class_function("create", guarded<&createArpaReader>, owned)
      .function("feed", guarded<&feedArpa>)
      .function("finish", guarded<&finishArpa>, owned);
  emscripten::class_<BinaryReader>("BinaryReader")
      .class_function("create", guarded<&createBinaryReader>, owned)
      .function("arrays", guarded<&arraysToFill>)
      .function("finish", guarded<&finishBinary>, owned);
}

}  // namespace beamkit::bindings
