add_executable(xwave-run
  CommandLine.cpp
  Files.cpp
  Isolation.cpp
  Launcher.cpp
  xwave-run.cpp
  AMDGPU/ALU.cpp
  AMDGPU/ALUTable.cpp
  AMDGPU/Addressing.cpp
  AMDGPU/Arguments.cpp
  AMDGPU/CodeObject.cpp
  AMDGPU/Control.cpp
  AMDGPU/CrossLane.cpp
  AMDGPU/Decoder.cpp
  AMDGPU/Memory.cpp
  AMDGPU/Numbers.cpp
  AMDGPU/Simulator.cpp
  AMDGPU/Syntax.cpp
  AMDGPU/WaitCounters.cpp
  AMDGPU/Wave.cpp
  CUDA/Driver.cpp
  SPIRV/Module.cpp
  SPIRV/OpenCL.cpp
  SPIRV/Vulkan.cpp
  )
target_compile_features(xwave-run PRIVATE cxx_std_17)
target_compile_definitions(xwave-run PRIVATE XWAVE_RUN_AMDGPU XWAVE_RUN_CUDA
  XWAVE_RUN_OPENCL XWAVE_RUN_VULKAN CL_TARGET_OPENCL_VERSION=300
  "XWAVE_VERSION=\"${PROJECT_VERSION}, with LLVM ${LLVM_PACKAGE_VERSION}\"")
# The simulator's float results must not depend on what the host can fuse.
target_compile_options(xwave-run PRIVATE
  -O2 -Wall -Wextra -UNDEBUG -ffp-contract=off -fno-exceptions)
target_include_directories(xwave-run PRIVATE .)
target_include_directories(xwave-run SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(xwave-run PRIVATE LLVM OpenCL vulkan ${CMAKE_DL_LIBS})

# The drivers of scripts/tools.yml need its libstdc++, which is newer than Debian's.
# An installed copy does not look there.
execute_process(COMMAND ${PROJECT_SOURCE_DIR}/scripts/cache-folder
  OUTPUT_VARIABLE cache OUTPUT_STRIP_TRAILING_WHITESPACE
  COMMAND_ERROR_IS_FATAL ANY)
set_target_properties(xwave-run PROPERTIES
  BUILD_WITH_INSTALL_RPATH OFF BUILD_RPATH "$ORIGIN/../lib;${cache}/tools/lib")
