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
void feedArpa(ArpaReader& reader, std::string_view text) { reader.feed(text); }
NgramHandle* finishArpa(ArpaReader& reader) { return share(reader.finish()); }

BinaryReader* createBinaryReader(std::string_view header, double fileSize) {
  return new BinaryReader(header, static_cast<std::uint64_t>(fileSize));
}

Address arraysToFill(BinaryReader& reader) {
  Reply reply;
  addLocations(reply, reader.arrays());
  return reply.address();
}

NgramHandle* finishBinary(BinaryReader& reader) { return share(reader.finish()); }

NgramHandle* estimate(std::string_view text, std::size_t order, bool ofCharacters) {
  return share(estimateModel(text, order, ofCharacters ? TextUnit::character : TextUnit::word));
}

std::size_t order(const NgramHandle& handle) { return handle.model->order(); }

Address save(const NgramHandle& handle) {
  const BinaryHeader header = binaryHeader(*handle.model);
  Reply reply;
  reply.addBytes({reinterpret_cast<const std::uint8_t*>(&header), sizeof header});
  addLocations(reply, binaryArrays(*handle.model));
  return reply.address();
}

// `composed` has each word with its accents composed, for where the model lacks it as written.
Address score(const NgramHandle& handle, TextList written, TextList composed, bool fromSentenceStart) {
  const NgramModel& model = *handle.model;
  const std::vector<std::string_view> words = written.views();
  const std::vector<std::string_view> composedWords = composed.views();
  std::vector<WordId> newestFirst(words.size() + (fromSentenceStart ? 1 : 0), NgramModel::sentenceStart);
  Reply reply;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::size_t at = words.size() - 1 - i;
    const WordId asWritten = model.find(words[i]);
    newestFirst[at] = asWritten == NgramModel::unknownWord ? model.find(composedWords[i]) : asWritten;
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
