# The relocatable toolchain: what cmake --install and CPack put under a prefix.

if(CMAKE_INSTALL_PREFIX_INITIALIZED_TO_DEFAULT)
  set_property(CACHE CMAKE_INSTALL_PREFIX PROPERTY VALUE /opt/xwave)
endif()
# This has to run before any rule that copies, also of a subdirectory.
install(CODE "
  get_filename_component(prefix \"\${CMAKE_INSTALL_PREFIX}\" REALPATH)
  if(prefix MATCHES \"^(/|/usr|/usr/local|${LLVM_INSTALL_PREFIX}|)$\")
    message(FATAL_ERROR \"In \${prefix}, xwave's libLLVM would hide the system's. \"
      \"Give --prefix a folder of its own, such as /opt/xwave.\")
  endif()")

list(TRANSFORM packaged_tools PREPEND ${PROJECT_BINARY_DIR}/bin/ OUTPUT_VARIABLE programs)
install(PROGRAMS ${programs} ${PROJECT_BINARY_DIR}/bin/clang++
  ${PROJECT_BINARY_DIR}/bin/ld.lld DESTINATION bin)
install(TARGETS xwave-run EXPORT xwave-targets DESTINATION bin)
set_target_properties(xwave-run PROPERTIES EXPORT_NAME run)

# The build tree only has links to what the packages own.
foreach(library libLLVM.so.22.1 libclang-cpp.so.22.1 libMLIR.so.22.1)
  file(REAL_PATH ${PROJECT_BINARY_DIR}/lib/${library} file)
  install(FILES ${file} DESTINATION lib RENAME ${library})
endforeach()
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/clang/22/include DESTINATION lib/clang/22)

set(imported_tools ${packaged_tools} clang++ ld.lld)
include(${CMAKE_CURRENT_LIST_DIR}/Header.cmake)

install(DIRECTORY examples/header examples/cuda examples/nvcc examples/kernels
  DESTINATION share/xwave/examples)
install(DIRECTORY frontends/triton DESTINATION share/xwave PATTERN __pycache__ EXCLUDE)
install(DIRECTORY docs DESTINATION share/xwave)
install(FILES llvm-patches/README.md DESTINATION share/xwave/llvm-patches)
install(FILES LICENSE.txt DESTINATION share/xwave)

set(CPACK_GENERATOR TZST)
set(CPACK_PACKAGE_FILE_NAME xwave-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
include(CPack)
