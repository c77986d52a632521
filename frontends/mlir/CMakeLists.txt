# One shared library is both mlir-opt's plugin and what a compiler links.
add_library(xwave-mlir SHARED
  lib/AllReduce.cpp
  lib/Chip.cpp
  lib/Convergence.cpp
  lib/ExtractGPUModule.cpp
  lib/GPUToXWave.cpp
  lib/Pipeline.cpp
  lib/Plugin.cpp
  lib/SetChip.cpp
  lib/Site.cpp
  lib/XWaveDialect.cpp
  lib/XWaveToLLVM.cpp)
set_target_properties(xwave-mlir PROPERTIES
  OUTPUT_NAME XWaveMLIR
  EXPORT_NAME mlir
  VISIBILITY_INLINES_HIDDEN ON
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# The library spends its time in libMLIR, so optimizing it only slows the build.
target_compile_options(xwave-mlir PRIVATE -O0 -Wall -fno-exceptions)
# As in the packaged libMLIR, whatever the build type.
target_compile_definitions(xwave-mlir PRIVATE NDEBUG)
target_include_directories(xwave-mlir PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:include>)
target_include_directories(xwave-mlir SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/include>
  PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(xwave-mlir PRIVATE ${LLVM_LIBRARY_DIR}/libMLIR.so LLVM)

set(definitions ${CMAKE_CURRENT_SOURCE_DIR}/include/xwave/mlir)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include/xwave/mlir)
file(MAKE_DIRECTORY ${generated})
# The dialect's enums are those of the intrinsics.
configure_file(${PROJECT_SOURCE_DIR}/Target/Common/IR/XWaveOperations.td ${generated} COPYONLY)
function(tablegen_mlir input output)
  add_custom_command(OUTPUT ${generated}/${output}
    COMMAND ${LLVM_TOOLS_BINARY_DIR}/mlir-tblgen ${ARGN} ${definitions}/${input}
      -I ${CMAKE_CURRENT_SOURCE_DIR}/include -I ${CMAKE_CURRENT_BINARY_DIR}/include
      -I ${LLVM_INCLUDE_DIRS}
      -o ${generated}/${output}
    DEPENDS ${definitions}/${input} ${definitions}/XWaveEnums.td
      ${definitions}/XWaveInterfaces.td ${generated}/XWaveOperations.td
    VERBATIM)
  target_sources(xwave-mlir PRIVATE ${generated}/${output})
endfunction()

tablegen_mlir(XWavePasses.td XWavePasses.h.inc -gen-pass-decls -name XWave)
set(suffixes h.inc cpp.inc)
set(parts decls defs)
foreach(suffix part IN ZIP_LISTS suffixes parts)
  tablegen_mlir(XWaveOps.td XWaveDialect.${suffix} -gen-dialect-${part} -dialect=xwave)
  tablegen_mlir(XWaveOps.td XWaveOps.${suffix} -gen-op-${part})
  tablegen_mlir(XWaveEnums.td XWaveEnums.${suffix} -gen-enum-${part})
  tablegen_mlir(XWaveInterfaces.td XWaveInterfaces.${suffix} -gen-op-interface-${part})
endforeach()

install(TARGETS xwave-mlir EXPORT xwave-targets LIBRARY DESTINATION lib)
install(DIRECTORY include/ ${CMAKE_CURRENT_BINARY_DIR}/include/ DESTINATION include
  PATTERN *.cpp.inc EXCLUDE)
