# The CUDA example as a plain nvcc project. It takes the header from a repository,
#   cmake -S . -B build -DXWAVE_GIT=/path/to/xwave && cmake --build build
# or from where it was installed:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/opt/xwave && cmake --build build
cmake_minimum_required(VERSION 3.25)
set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "The GPU to compile for")
project(argmax LANGUAGES CUDA)

if(XWAVE_GIT)
  include(FetchContent)
  FetchContent_Declare(xwave GIT_REPOSITORY ${XWAVE_GIT} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(xwave)
else()
  find_package(xwave 0.1 REQUIRED)
endif()

add_executable(argmax ../cuda/argmax.cu)
target_link_libraries(argmax PRIVATE xwave::header)
