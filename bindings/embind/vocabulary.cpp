#include "guard.hpp"
#include "transfer.hpp"
#include "vocabulary_handle.hpp"

namespace beamkit::bindings {
namespace {

VocabularyHandle* create(TextList pieces, std::span<const Token> special, const PieceMarks& marks, Trim trim,
                         bool tidies) {
  return new VocabularyHandle{std::make_unique<TokenTexts>(pieces.views(), special, marks, trim, tidies)};
}

Address decode(const VocabularyHandle& self, std::span<const Token> tokens) {
  Reply reply;
  reply.addText(self.value->decode(tokens));
  return reply.address();
}

}  // namespace

EMSCRIPTEN_BINDINGS(vocabulary) {
  emscripten::enum_<Trim>("Trim").value("none", Trim::none).value("one", Trim::one).value("all", Trim::all);
  emscripten::value_object<PieceMarks>("PieceMarks")
      .field("byteLevel", &PieceMarks::byteLevel)
      .field("byteFallback", &PieceMarks::byteFallback)
      .field("space", &PieceMarks::space)
      .field("continuation", &PieceMarks::continuation)
      .field("wordEnd", &PieceMarks::wordEnd);
  emscripten::class_<VocabularyHandle>("Vocabulary")
      .class_function("create", guarded<&create>, owned)
      .function("decode", guarded<&decode>);
}

}  // namespace beamkit::bindings
