# `cmake --install`, and the two Debian packages that `cpack` makes: skyproof and skyproof-dev.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(completion ${PROJECT_BINARY_DIR}/generated/completion)
foreach(shell bash fish)
  add_custom_command(OUTPUT ${completion}.${shell} DEPENDS skyproof
    COMMAND skyproof completion ${shell} > ${completion}.${shell})
endforeach()
add_custom_target(skyproof_completions ALL DEPENDS ${completion}.bash ${completion}.fish)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS skyproof EXPORT skyproof)
install(DIRECTORY manifests golden shaders DESTINATION ${CMAKE_INSTALL_DATADIR}/skyproof)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES ${completion}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME skyproof)
install(FILES ${completion}.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d RENAME skyproof.fish)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME dev)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/skyproof)
write_basic_package_version_file(skyproofConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS skyproof_renderer EXPORT skyproof INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY renderer/include/skyproof TYPE INCLUDE)
install(EXPORT skyproof NAMESPACE skyproof:: FILE SkyproofTargets.cmake DESTINATION ${package})
install(FILES cmake/skyproofConfig.cmake cmake/SkyproofDependencies.cmake cmake/SkyproofAddTests.cmake
              ${PROJECT_BINARY_DIR}/skyproofConfigVersion.cmake
        DESTINATION ${package})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The skyproof maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME skyproof)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
# GLVND loads a driver at run time, so no scan of the program finds it.
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "libegl-mesa0, libgl1-mesa-dri")
set(CPACK_DEBIAN_DEV_PACKAGE_DEPENDS
    "skyproof (= ${PROJECT_VERSION}), libegl-dev, libopengl-dev, libgl-dev, libglm-dev, libfmt-dev, libstorm-dev, libdeflate-dev, libbz2-dev, libxxhash-dev")
include(CPack)
