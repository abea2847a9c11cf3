# Built by run.mjs, apart from the tests because every file needs libFuzzer's instrumentation, and so Clang.
cmake_minimum_required(VERSION 3.24)
project(beamkit_fuzzers LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-fsanitize=fuzzer-no-link)
add_subdirectory(../.. beamkit EXCLUDE_FROM_ALL)

set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
foreach(target arpa_fuzzer binary_fuzzer)
  add_executable(${target} ${target}.cpp)
  target_include_directories(${target} PRIVATE ../core)
  target_compile_options(${target} PRIVATE -O1 -g1 ${sanitizers})
  target_link_options(${target} PRIVATE ${sanitizers})
  target_link_libraries(${target} PRIVATE beamkit_core)
endforeach()
