# Usage: cmake -DFOLDER=/path/to/release -P Frozen.cmake
# Fails unless the folder holds exactly the files that FOLDER.sha256 lists, unchanged.
cmake_minimum_required(VERSION 3.21)

file(STRINGS ${FOLDER}.sha256 missing)
file(GLOB_RECURSE files RELATIVE ${FOLDER} ${FOLDER}/*)
foreach(file IN LISTS files)
  file(SHA256 ${FOLDER}/${file} sum)
  if(NOT "${sum}  ${file}" IN_LIST missing)
    message(SEND_ERROR "${FOLDER} is frozen, but ${file} was changed or added")
  endif()
  list(REMOVE_ITEM missing "${sum}  ${file}")
endforeach()
foreach(line IN LISTS missing)
  string(SUBSTRING "${line}" 66 -1 file)
  if(NOT file IN_LIST files)
    message(SEND_ERROR "${FOLDER} is frozen, but ${file} was removed")
  endif()
endforeach()
