# Compiles rows.cpp for each vendor with an installed toolchain:
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=/opt/xwave && cmake --build build
cmake_minimum_required(VERSION 3.25)
project(rows LANGUAGES NONE)

find_package(xwave 0.1 REQUIRED)
get_target_property(headers xwave::header INTERFACE_INCLUDE_DIRECTORIES)

function(add_module name)
  add_custom_command(OUTPUT ${name}
    COMMAND xwave::clang++ ${ARGN} -O2 -ffreestanding -nogpulib -I${headers}
      ${PROJECT_SOURCE_DIR}/rows.cpp -o ${name}
    DEPENDS rows.cpp VERBATIM)
  add_custom_target(build-${name} ALL DEPENDS ${name})
endfunction()

add_module(rows.hsaco --target=amdgcn-amd-amdhsa -mcpu=gfx942)
add_module(rows.ptx --target=nvptx64-nvidia-cuda -march=sm_90 --cuda-feature=+ptx80 -S)
add_module(rows.spv --target=spirv64-unknown-unknown -fconvergent-functions -c)
