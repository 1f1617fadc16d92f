# The program and the wheel hold code from other libraries, so their notices travel with them.
# ARGN names more Debian packages than those that both use.
function(gridroute_install_notices folder)
  foreach(package IN ITEMS ${ARGN} libdeflate-dev libjpeg62-turbo-dev liblerc-dev liblzma-dev
                           libpng-dev libpugixml-dev libstb-dev libtiff-dev libtomlplusplus-dev
                           libwebp-dev libyaml-cpp-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
      file(REAL_PATH /usr/share/doc/${package}/copyright notice)
      install(FILES ${notice} DESTINATION ${folder} RENAME ${package})
    endif()
  endforeach()
endfunction()
