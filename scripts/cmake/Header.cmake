# xwave::header, and the files by which find_package finds it and any imported_tools.
include(CMakePackageConfigHelpers)

add_library(xwave-header INTERFACE)
add_library(xwave::header ALIAS xwave-header)
set_target_properties(xwave-header PROPERTIES EXPORT_NAME header)
target_include_directories(xwave-header INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/frontends/include> $<INSTALL_INTERFACE:include>)
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

install(TARGETS xwave-header EXPORT xwave-targets)
install(DIRECTORY frontends/include/ DESTINATION include FILES_MATCHING PATTERN *.h PATTERN *.inc)

configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/xwave-config.cmake.in
  xwave-config.cmake INSTALL_DESTINATION lib/cmake/xwave NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(xwave-config-version.cmake
  VERSION ${PROJECT_VERSION} COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(EXPORT xwave-targets NAMESPACE xwave:: DESTINATION lib/cmake/xwave)
install(FILES ${PROJECT_BINARY_DIR}/xwave-config.cmake
  ${PROJECT_BINARY_DIR}/xwave-config-version.cmake DESTINATION lib/cmake/xwave)
