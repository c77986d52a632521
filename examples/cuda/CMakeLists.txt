# A CUDA program, built by an installed toolchain:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/opt/xwave \
#     -DCMAKE_CXX_COMPILER=/opt/xwave/bin/clang++ && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(argmax LANGUAGES CXX)

set(CHIP sm_90 CACHE STRING "The GPU to compile for")
find_package(xwave 0.1 REQUIRED)
find_package(CUDAToolkit REQUIRED)

# CMake 3.25's own CUDA language tries clang on chips that CUDA 13 has dropped.
add_executable(argmax argmax.cu)
set_source_files_properties(argmax.cu PROPERTIES LANGUAGE CXX)
target_compile_options(argmax PRIVATE
  -xcuda --offload-arch=${CHIP} --cuda-path=${CUDAToolkit_BIN_DIR}/..)
target_link_libraries(argmax PRIVATE xwave::header CUDA::cudart_static)
