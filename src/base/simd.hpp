#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>
#include <xsimd/xsimd.hpp>

// 128-bit vectors on every target, so that native tests run the arithmetic of the WebAssembly build.
namespace beamkit::simd {

inline constexpr std::size_t lanes = 4;
using Floats = xsimd::make_sized_batch_t<float, lanes>;
using Bits = xsimd::make_sized_batch_t<std::uint32_t, lanes>;
using Integers = xsimd::make_sized_batch_t<std::int32_t, lanes>;
using Doubles = xsimd::make_sized_batch_t<double, lanes / 2>;

inline Floats load(const float* values) { return Floats::load_unaligned(values); }
inline Doubles load(const double* values) { return Doubles::load_unaligned(values); }
inline Bits bitsOf(Floats values) { return xsimd::bitwise_cast<std::uint32_t>(values); }
inline Floats fromBits(Bits bits) { return xsimd::bitwise_cast<float>(bits); }

// Writes `function` of each value, which it must take both alone and in vectors. `out` may be the input, where the
// compiler would not vectorise a plain loop.
template <class Real, class Function>
void transform(std::span<const float> values, Real* out, Function function) {
  std::size_t i = 0;
  if constexpr (std::is_same_v<Real, float>) {
    for (; i + lanes <= values.size(); i += lanes) function(load(&values[i])).store_unaligned(out + i);
  }
  for (; i < values.size(); ++i) out[i] = function(static_cast<Real>(values[i]));
}

// A constant for a hot loop. V8 rebuilds a vector constant at every use, with three instructions, but keeps a value
// that it cannot see through in a register.
inline Floats pinned(float constant) {
  const volatile float hidden = constant;
  return {hidden};
}

// WebAssembly has one instruction for each of these, where xsimd takes several.
#ifdef __wasm_simd128__
inline Bits largerBits(Bits a, Bits b) { return wasm_u32x4_max(a, b); }
inline Bits smallerBits(Bits a, Bits b) { return wasm_u32x4_min(a, b); }
inline Integers larger(Integers a, Integers b) { return wasm_i32x4_max(a, b); }
inline Bits loadHalves(const std::uint16_t* halves) { return wasm_u32x4_load16x4(halves); }
#else
inline Bits largerBits(Bits a, Bits b) { return xsimd::max(a, b); }
inline Bits smallerBits(Bits a, Bits b) { return xsimd::min(a, b); }
inline Integers larger(Integers a, Integers b) { return xsimd::max(a, b); }
inline Bits loadHalves(const std::uint16_t* halves) { return {halves[0], halves[1], halves[2], halves[3]}; }
#endif

}  // namespace beamkit::simd
