# A project inside LLVM's build that makes libLLVM from the few objects that the
# series affects, and takes all others from the packaged static libraries.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS changed.txt)
file(STRINGS changed.txt changed)

# These depend on the number of intrinsics.
set(stale
  llvm/lib/CodeGen/MachineOperand.cpp
  llvm/lib/CodeGen/MachineVerifier.cpp
  llvm/lib/CodeGen/SelectionDAG/SelectionDAGDumper.cpp
  llvm/lib/CodeGen/SelectionDAG/SelectionDAGISel.cpp
  llvm/lib/IR/Intrinsics.cpp)
set(stale_targets "")
set(ours "XWave|ConvergentCalls|KeepScalarSources|NarrowTypes")
foreach(path IN LISTS changed)
  if(path MATCHES "^llvm/lib/.*\\.cpp$")
    list(APPEND stale ${path})
  elseif(path MATCHES "^llvm/lib/Target/(AMDGPU|NVPTX|SPIRV)/")
    list(APPEND stale_targets ${CMAKE_MATCH_1})
  elseif(path MATCHES "/GenericUniformityImpl.h$")
    # Only these include it.
    list(APPEND stale llvm/lib/Analysis/UniformityAnalysis.cpp
      llvm/lib/CodeGen/MachineUniformityAnalysis.cpp)
  elseif(path STREQUAL "llvm/lib/Passes/PassRegistry.def")
    list(APPEND stale llvm/lib/Passes/PassBuilder.cpp)
  elseif(NOT path MATCHES "${ours}|CMakeLists.txt$|/Intrinsics.td$|^llvm/docs/|^clang/lib/Headers/")
    message(FATAL_ERROR "The series changes ${path}, and the packaged libraries "
      "were built with the old one. Change sources and GPU targets only.")
  endif()
endforeach()
list(REMOVE_DUPLICATES stale)
list(REMOVE_DUPLICATES stale_targets)

# The sources that the series adds keep their assertions. LLVM's own files have
# none, as in the package, so that what compiles there compiles here.
# The exception is a file with a fix that shows only as an assertion.
set(asserting GCNHazardRecognizer.cpp)
add_library(rebuilt OBJECT)
add_library(added OBJECT)
target_compile_options(added PRIVATE -UNDEBUG)
list(TRANSFORM stale_targets APPEND CommonTableGen OUTPUT_VARIABLE tables)
foreach(objects rebuilt added)
  llvm_update_compile_flags(${objects})
  add_dependencies(${objects} ${tables} intrinsics_gen vt_gen target_parser_gen
    analysis_gen omp_gen acc_gen llvm_vcsrevision_h)
endforeach()
# Not for our sources: it would hide a missing include, which fails in LLVM's build.
target_precompile_headers(rebuilt PRIVATE
  <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
  <llvm/CodeGen/GlobalISel/MachineIRBuilder.h>
  <llvm/CodeGen/LiveIntervals.h>
  <llvm/CodeGen/MachineDominators.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/MachinePassManager.h>
  <llvm/CodeGen/SelectionDAG.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/Module.h>
  <llvm/IR/PassManager.h>
  <llvm/Target/TargetMachine.h>)

execute_process(COMMAND ${PACKAGED_LLVM}/bin/llvm-config --link-static --libnames
  OUTPUT_VARIABLE archives COMMAND_ERROR_IS_FATAL ANY)
separate_arguments(archives UNIX_COMMAND ${archives})
list(FILTER archives EXCLUDE REGEX TableGen)
list(APPEND archives libPolly.a libPollyISL.a)
list(REMOVE_DUPLICATES archives)
list(TRANSFORM archives PREPEND ${PACKAGED_LLVM}/lib/)

# Run clang-tidy on a source of the series whenever its object has changed.
function(add_tidy_step source)
  cmake_path(GET source FILENAME name)
  add_custom_command(OUTPUT ${name}.tidy
    COMMAND ${PACKAGED_LLVM}/bin/clang-tidy --quiet -p ${CMAKE_BINARY_DIR}
      --config-file=${CMAKE_CURRENT_SOURCE_DIR}/.clang-tidy ${source}
    COMMAND ${CMAKE_COMMAND} -E touch ${name}.tidy
    DEPENDS "$<FILTER:$<TARGET_OBJECTS:added>,INCLUDE,/${name}>" .clang-tidy
    COMMENT "clang-tidy ${name}" VERBATIM)
  target_sources(tidy PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name}.tidy)
endfunction()
add_custom_target(tidy)
add_dependencies(tidy added)

# LLVM's own targets say which library a source belongs to and how it compiles.
list(JOIN stale_targets "|" stale_folders)
get_property(components GLOBAL PROPERTY LLVM_COMPONENT_LIBS)
foreach(component IN LISTS components)
  # clang-tidy would read a source once for each target that lists it.
  set_property(TARGET ${component} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
  get_target_property(folder ${component} SOURCE_DIR)
  get_target_property(sources ${component} SOURCES)
  get_target_property(includes ${component} INCLUDE_DIRECTORIES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  set(members "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY ${folder})
    file(RELATIVE_PATH path ${LLVM_MAIN_SRC_DIR}/.. ${source})
    if(NOT path IN_LIST stale AND NOT path MATCHES "/Target/(${stale_folders})/")
      continue()
    endif()
    list(REMOVE_ITEM stale ${path})
    set_property(SOURCE ${source} PROPERTY INCLUDE_DIRECTORIES ${folder} ${includes})
    cmake_path(GET source FILENAME name)
    list(APPEND members ${name}.o)
    if(name MATCHES "${ours}")
      target_sources(added PRIVATE ${source})
      add_tidy_step(${source})
    elseif(name IN_LIST asserting)
      target_sources(added PRIVATE ${source})
    else()
      target_sources(rebuilt PRIVATE ${source})
    endif()
  endforeach()
  if(NOT members)
    continue()
  endif()

  # Link a copy of the packaged archive without the members that are rebuilt.
  set(archive lib${component}.a)
  add_custom_command(OUTPUT ${archive}
    COMMAND ${CMAKE_COMMAND} -E copy ${PACKAGED_LLVM}/lib/${archive} ${archive}
    COMMAND ${PACKAGED_LLVM}/bin/llvm-ar d ${archive} ${members}
    VERBATIM)
  list(REMOVE_ITEM archives ${PACKAGED_LLVM}/lib/${archive})
  list(APPEND archives ${CMAKE_CURRENT_BINARY_DIR}/${archive})
endforeach()
if(stale)
  message(FATAL_ERROR "No patch lists ${stale} in its CMakeLists.txt.")
endif()

file(CONFIGURE OUTPUT versions.map CONTENT "LLVM_22.1 { global: *; };")
add_library(drop-in SHARED $<TARGET_OBJECTS:rebuilt> ${archives})
set_target_properties(drop-in PROPERTIES
  OUTPUT_NAME LLVM SUFFIX .so.22.1 SKIP_BUILD_RPATH ON
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/drop-in)
target_link_options(drop-in PRIVATE LINKER:-Bsymbolic-functions
  LINKER:--version-script,${CMAKE_CURRENT_BINARY_DIR}/versions.map)
# The first copy of an inline function serves all, so those that assert go last.
add_dependencies(drop-in added)
set_property(TARGET drop-in PROPERTY LINK_DEPENDS $<TARGET_OBJECTS:added>)
target_link_libraries(drop-in PRIVATE
  -Wl,--whole-archive ${archives} -Wl,--no-whole-archive $<TARGET_OBJECTS:added>
  ffi edit z3 z zstd xml2)
