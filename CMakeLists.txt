cmake_minimum_required(VERSION 3.24)
project(beamkit LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(FetchContent)
function(use_library name repository tag)
  if(EMSCRIPTEN)
    # The libraries are header-only, so the host's 64-bit copies serve WebAssembly too.
    set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
    set(CMAKE_SIZEOF_VOID_P "")
  endif()
  FetchContent_Declare(${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz FIND_PACKAGE_ARGS CONFIG)
  FetchContent_MakeAvailable(${name})
endfunction()

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -fwasm-exceptions -flto)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(-O1 -g1 ${sanitizers})
  add_link_options(${sanitizers})
endif()

use_library(xsimd xtensor-stack/xsimd 14.2.0)
use_library(FastFloat fastfloat/fast_float v8.1.0)
use_library(unordered_dense martinus/unordered_dense v4.8.1)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.cpp)
add_library(beamkit_core STATIC ${core_sources})
target_include_directories(beamkit_core PUBLIC src)
target_link_libraries(beamkit_core PUBLIC xsimd FastFloat::fast_float unordered_dense::unordered_dense)
# Fused multiply-adds would make native results differ from WebAssembly's.
target_compile_options(beamkit_core PUBLIC -Wall -Wextra -ffp-contract=off)

# For the sources.cmake of each folder of src, which names files without their folder or extension.
function(optimise level)
  foreach(name IN LISTS ARGN)
    if(NOT EXISTS ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
      message(WARNING "${CMAKE_CURRENT_LIST_DIR}/${name}.cpp is listed for ${level} but does not exist")
    endif()
    set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/${name}.cpp PROPERTIES COMPILE_OPTIONS ${level})
  endforeach()
endfunction()

if(EMSCRIPTEN)
  # Users download every byte, so only code that runs for each score, candidate or n-gram gets -O3. What is mostly
  # set-up, clean-up and messages gets -Oz.
  target_compile_options(beamkit_core PRIVATE -Os)
  file(GLOB folder_settings CONFIGURE_DEPENDS src/*/sources.cmake)
  foreach(settings IN LISTS folder_settings)
    include(${settings})
  endforeach()

  file(GLOB binding_sources CONFIGURE_DEPENDS bindings/embind/*.cpp)
  add_executable(beamkit ${binding_sources})
  target_link_libraries(beamkit PRIVATE beamkit_core embind)
  target_compile_options(beamkit PRIVATE -Oz)
  set_target_properties(beamkit PROPERTIES SUFFIX .mjs)
  target_link_options(beamkit PRIVATE
    -msimd128 -fwasm-exceptions -flto -Wno-version-check
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0
    # bindings/js/runtime/module.ts hands over the embedded bytes, and the module starts at once.
    -sWASM_ASYNC_COMPILATION=0 -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sEXPORTED_RUNTIME_METHODS=wasmMemory
    # The TypeScript is checked against the bindings through these types.
    --emit-tsd=beamkit.d.ts
    # No eval, so that a strict content security policy is enough.
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
    -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=1MB -sMAXIMUM_MEMORY=2GB -sSTACK_SIZE=256KB)
else()
  use_library(Catch2 catchorg/Catch2 v3.16.0)
  file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS tests/core/*.cpp)
  add_executable(beamkit_tests ${test_sources})
  target_include_directories(beamkit_tests PRIVATE tests/core)
  target_compile_definitions(beamkit_tests PRIVATE BEAMKIT_TEST_DATA="${PROJECT_SOURCE_DIR}/tests/data")
  target_link_libraries(beamkit_tests PRIVATE beamkit_core Catch2::Catch2WithMain)
endif()
