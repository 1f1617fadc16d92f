# CPack: a .deb, and a tarball that runs from wherever it is unpacked.

include(cmake/Notices.cmake)
gridroute_install_notices(${CMAKE_INSTALL_DOCDIR}/third-party libc6 libstdc++6 libcli11-dev
                          libfmt-dev)

set(CPACK_GENERATOR TGZ DEB)
string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}" platform)
set(CPACK_PACKAGE_FILE_NAME gridroute-${PROJECT_VERSION}-${platform})
set(CPACK_PACKAGE_CONTACT "The gridroute authors")
set(CPACK_PACKAGE_DESCRIPTION
    "A command-line tool and a C++20 library for routes with wall budgets, run limits,
turn costs, keys and must-visit cells.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
if(NOT GRIDROUTE_LINKS_STATICALLY)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
endif()
include(CPack)
