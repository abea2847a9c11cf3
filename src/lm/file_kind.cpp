#include "lm/file_kind.hpp"

#include <array>

#include "base/error.hpp"

namespace beamkit {
namespace {

struct FileKind {
  std::string_view signature;
  const char* name;
  const char* remedy;
};

constexpr const char* unpack = "Unpack it first.";
constexpr const char* saveAsUtf8 = "Save it as UTF-8.";
constexpr const char* download = "Download the model itself, and check its address.";
constexpr const char* sphinxConvert = "Convert it to ARPA with sphinx_lm_convert -ofmt arpa.";
constexpr const char* compileLm = "Convert it to ARPA with IRSTLM's compile-lm --text=yes.";

constexpr std::array foreignKinds{
    FileKind{"\x1F\x8B", "gzip data", "Decompress it first, for example through new DecompressionStream('gzip')."},
    FileKind{"\x1F\uFFFD", "gzip data that was read as text", "Read it as bytes, and decompress it first."},
    FileKind{"BZh", "bzip2 data", unpack},
    FileKind{"\3757zXZ", "xz data", unpack},
    FileKind{"\x28\xB5\x2F\xFD", "Zstandard data", unpack},
    FileKind{"PK\3\4", "a zip archive", unpack},
    FileKind{"mmap lm ", "a KenLM binary", "Only KenLM reads those: load the ARPA file that it was built from."},
    FileKind{"Trie Language Model", "a CMU Sphinx binary", sphinxConvert},
    FileKind{{"\x11\0\0\0Darpa Trigram LM", 20}, "a CMU Sphinx DMP file", sphinxConvert},
    FileKind{{"\0\0\0\x11"
              "Darpa Trigram LM",
              20},
             "a CMU Sphinx DMP file",
             sphinxConvert},
    FileKind{"SRILM_BINARY_NGRAM", "an SRILM binary", "Convert it to ARPA with ngram -lm FILE -write-lm OUT."},
    FileKind{"blmt", "an IRSTLM binary", compileLm},
    FileKind{"Qblmt", "an IRSTLM binary", compileLm},
    FileKind{"\xD6\xFD\xB2\x7E", "an OpenFst graph, such as Kaldi's G.fst",
             "Load the ARPA file that it was built from."},
    FileKind{"iARPA", "in the iARPA format", compileLm},
    FileKind{"qARPA", "in the qARPA format", compileLm},
    FileKind{"\xFF\xFE", "UTF-16 text", saveAsUtf8},
    FileKind{"\xFE\xFF", "UTF-16 text", saveAsUtf8},
    FileKind{"<!DOCTYPE", "a web page", download},
    FileKind{"<!doctype", "a web page", download},
    FileKind{"<html", "a web page", download},
    FileKind{"version https://git-lfs", "a Git LFS pointer", "Fetch the model with git lfs pull."},
};

}  // namespace

void rejectForeignFile(std::string_view start) {
  for (const FileKind& kind : foreignKinds) {
    if (start.starts_with(kind.signature))
      fail(ErrorCode::invalidModel, "The model file is ", kind.name, ". ", kind.remedy);
  }
}

}  // namespace beamkit
