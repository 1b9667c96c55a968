# find_package(skyproof) gives the library skyproof::renderer, the program skyproof::skyproof, and skyproof_add_tests.

include(${CMAKE_CURRENT_LIST_DIR}/SkyproofDependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SkyproofTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SkyproofAddTests.cmake)
