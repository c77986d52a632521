# Bring the shared LLVM tree up to date with this checkout, build GOAL in it, and
# copy libLLVM and clang's patched headers to the checkout. Run with cmake -P.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${XWAVE_SOURCE_DIR}/scripts/cache-folder
  OUTPUT_VARIABLE cache OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
file(LOCK ${cache}/build.lock)

execute_process(COMMAND ${XWAVE_SOURCE_DIR}/scripts/series sync
  OUTPUT_VARIABLE changed COMMAND_ERROR_IS_FATAL ANY)

# LLVM's build sees the project at one path, whichever checkout it came from.
set(project ${cache}/drop-in)
configure_file(${CMAKE_CURRENT_LIST_DIR}/drop-in/CMakeLists.txt
  ${project}/CMakeLists.txt COPYONLY)
configure_file(${XWAVE_SOURCE_DIR}/.clang-tidy ${project}/.clang-tidy COPYONLY)
file(CONFIGURE OUTPUT ${project}/changed.txt CONTENT "${changed}")

# An upgraded package keeps the dates of its own build, which may be older than
# our objects. So each revision of the packages gets a tree.
file(TIMESTAMP ${PACKAGED_LLVM}/lib/libLLVMCore.a revision %Y%m%d%H%M%S UTC)
set(objects ${cache}/objects-${revision})

if(NOT EXISTS ${objects}/build.ninja)
  execute_process(
    COMMAND ${CMAKE_COMMAND} -S ${cache}/source/llvm -B ${objects} -G Ninja
      -DCMAKE_C_COMPILER=${PACKAGED_LLVM}/bin/clang
      -DCMAKE_CXX_COMPILER=${PACKAGED_LLVM}/bin/clang++
      -DCMAKE_BUILD_TYPE=Release "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -DNDEBUG"
      -DCMAKE_OPTIMIZE_DEPENDENCIES=ON
      "-DLLVM_TARGETS_TO_BUILD=AMDGPU;NVPTX;SPIRV"
      -DLLVM_TABLEGEN=${PACKAGED_LLVM}/bin/llvm-tblgen
      -DLLVM_HEADERS_TABLEGEN=${PACKAGED_LLVM}/bin/llvm-tblgen
      -DLLVM_USE_LINKER=lld
      # The packaged libraries have these, and they change classes and headers.
      -DLLVM_ENABLE_RTTI=ON -DLLVM_ENABLE_DUMP=ON -DLLVM_BUILD_LLVM_DYLIB=ON
      -DLLVM_APPEND_VC_REV=OFF -DLLVM_ENABLE_BINDINGS=OFF
      -DLLVM_INCLUDE_BENCHMARKS=OFF -DLLVM_INCLUDE_DOCS=OFF
      -DLLVM_INCLUDE_EXAMPLES=OFF -DLLVM_INCLUDE_TESTS=OFF
      -DLLVM_EXTERNAL_PROJECTS=xwave -DLLVM_EXTERNAL_XWAVE_SOURCE_DIR=${project}
      -DPACKAGED_LLVM=${PACKAGED_LLVM}
    COMMAND_ERROR_IS_FATAL ANY)
endif()

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
execute_process(
  COMMAND ${CMAKE_COMMAND} --build ${objects} --parallel ${cores}
    --target drop-in ${GOAL} -- -k 0
  COMMAND_ERROR_IS_FATAL ANY)

# A tool that is running keeps the old file, and none sees half of the new one.
set(library ${XWAVE_BINARY_DIR}/lib/libLLVM.so.22.1)
file(COPY_FILE ${objects}/drop-in/libLLVM.so.22.1 ${library}.new)
file(RENAME ${library}.new ${library})

string(REGEX MATCHALL "clang/lib/Headers/[^\n]*\\.h" headers "${changed}")
foreach(header IN LISTS headers)
  configure_file(${cache}/source/${header} ${XWAVE_BINARY_DIR}/lib/clang/22/include COPYONLY)
endforeach()
