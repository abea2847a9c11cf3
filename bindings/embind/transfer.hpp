#pragma once

// Bulk data crosses between JavaScript and C++ through two buffers that all calls share: the inbox and the reply.
// bindings/js/runtime/transfer.ts is the other end.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/phrases.hpp"

namespace beamkit::bindings {

using Address = std::uintptr_t;

std::byte* inboxStart();

// Calls `visit(row)` for each row of scores that JavaScript has copied into the inbox.
template <class Visit>
void forEachRow(std::size_t count, std::size_t width, Visit visit) {
  auto* values = reinterpret_cast<float*>(inboxStart());
  for (std::size_t row = 0; row < count; ++row) visit(std::span(values + row * width, width));
}

// Reads the lists of the latest JavaScript `Message`, in the order written. Views last until the call returns.
class Inbox {
 public:
  std::span<const Token> tokens() { return list<Token>(); }
  std::span<const double> numbers() { return list<double>(); }
  std::string_view text();
  std::vector<std::string> texts();
  Phrases phrases();

  // Reads one list of numbers into as many variables.
  template <class... Targets>
  void numbersInto(Targets&... targets) {
    const double* next = numbers().data();
    ((targets = static_cast<Targets>(*next++)), ...);
  }

 private:
  // A list is its length in 8 bytes, then its items, padded to a multiple of 8 bytes.
  template <class Item>
  std::span<const Item> list() {
    const std::size_t length = *reinterpret_cast<const std::uint32_t*>(next_);
    const auto* items = reinterpret_cast<const Item*>(next_ + 8);
    next_ += 8 + (length * sizeof(Item) + 7) / 8 * 8;
    return {items, length};
  }

  const std::byte* next_ = inboxStart();
};

// Writes numbers for a JavaScript `Reply` to read. Each Reply replaces the one before.
class Reply {
 public:
  Reply();
  void add(double number);
  template <class... Numbers>
  void addAll(Numbers... numbers) {
    double* out = extend(sizeof...(numbers));
    ((*out++ = static_cast<double>(numbers)), ...);
  }
  // Room for `count` more numbers.
  double* extend(std::size_t count);
  // Read by `Reply.bytes()`.
  void addBytes(std::span<const std::uint8_t> bytes);
  Address address() const;

 private:
  std::size_t size_ = 0;
};

}  // namespace beamkit::bindings
