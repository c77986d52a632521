cmake_minimum_required(VERSION 3.25)
project(xwave VERSION 0.1.0 LANGUAGES NONE)

option(XWAVE_HEADER_ONLY "Provide only xwave.h, which needs no LLVM" OFF)
if(XWAVE_HEADER_ONLY OR NOT PROJECT_IS_TOP_LEVEL)
  include(scripts/cmake/Header.cmake)
  return()
endif()

enable_language(C CXX)
find_package(LLVM 22.1.8 EXACT REQUIRED CONFIG HINTS /usr/lib/llvm-22)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# The script works out by content what is out of date, so it always runs.
set(build_llvm
  ${CMAKE_COMMAND}
  -DXWAVE_SOURCE_DIR=${PROJECT_SOURCE_DIR}
  -DXWAVE_BINARY_DIR=${PROJECT_BINARY_DIR}
  -DPACKAGED_LLVM=${LLVM_INSTALL_PREFIX})
set(script ${PROJECT_SOURCE_DIR}/scripts/cmake/BuildLLVM.cmake)
add_custom_target(patched-llvm ALL
  COMMAND ${build_llvm} -DGOAL=drop-in -P ${script}
  COMMENT "Building the patched libLLVM (about 25 minutes the first time)"
  USES_TERMINAL VERBATIM)
add_custom_target(tidy-llvm
  COMMAND ${build_llvm} -DGOAL=tidy -P ${script}
  COMMENT "Running clang-tidy on Target/"
  USES_TERMINAL VERBATIM)

# The packaged tools load the libLLVM in ../lib, so copies of them run on ours.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/bin ${PROJECT_BINARY_DIR}/lib)
set(packaged_tools llc opt clang lld mlir-opt mlir-translate
  llvm-as llvm-dis llvm-mc llvm-objdump
  # clang calls these for CUDA, HIP and PTX objects.
  clang-linker-wrapper clang-nvlink-wrapper clang-offload-bundler llvm-offload-binary)
foreach(tool IN LISTS packaged_tools)
  configure_file(${LLVM_TOOLS_BINARY_DIR}/${tool} bin/${tool} COPYONLY)
endforeach()
file(CREATE_LINK clang ${PROJECT_BINARY_DIR}/bin/clang++ SYMBOLIC)
file(CREATE_LINK lld ${PROJECT_BINARY_DIR}/bin/ld.lld SYMBOLIC)
# The build puts clang's patched headers over a copy of the packaged ones.
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/lib/clang)
file(COPY ${LLVM_LIBRARY_DIR}/clang/22/include DESTINATION ${PROJECT_BINARY_DIR}/lib/clang/22)
foreach(entry libclang-cpp.so.22.1 libMLIR.so.22.1)
  file(CREATE_LINK ${LLVM_LIBRARY_DIR}/${entry} ${PROJECT_BINARY_DIR}/lib/${entry}
       SYMBOLIC)
endforeach()

add_subdirectory(tools/xwave-run)
include(scripts/cmake/Install.cmake)
add_subdirectory(frontends/mlir)

# Run clang-tidy on a source of these tools whenever its object has changed.
add_custom_target(tidy-tools)
foreach(tool xwave-run xwave-mlir)
  add_dependencies(tidy-tools ${tool})
  get_target_property(folder ${tool} SOURCE_DIR)
  get_target_property(sources ${tool} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  foreach(source IN LISTS sources)
    string(MAKE_C_IDENTIFIER ${source} stamp)
    add_custom_command(OUTPUT ${stamp}.tidy
      COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang-tidy --quiet -p ${PROJECT_BINARY_DIR}
        ${folder}/${source}
      COMMAND ${CMAKE_COMMAND} -E touch ${stamp}.tidy
      DEPENDS "$<FILTER:$<TARGET_OBJECTS:${tool}>,INCLUDE,/${source}>" .clang-tidy
      COMMENT "clang-tidy ${source}" VERBATIM)
    target_sources(tidy-tools PRIVATE ${PROJECT_BINARY_DIR}/${stamp}.tidy)
  endforeach()
endforeach()

add_custom_target(tidy-header
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang-tidy --quiet
    frontends/include/xwave.h examples/header/rows.cpp
    -- -xc++ --target=nvptx64-nvidia-cuda -ffreestanding -nogpulib -Ifrontends/include
  COMMAND ${LLVM_TOOLS_BINARY_DIR}/clang-tidy --quiet --checks=-llvm-header-guard
    tools/wavetest/sources/prelude.h test/Header/lanes.cpp
    -- -xc++ --target=amdgcn-amd-amdhsa -mcpu=gfx942 -ffreestanding -nogpulib
    -Ifrontends/include
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} VERBATIM)
add_dependencies(tidy-tools tidy-header)
