# Fails if a file under FOLDER includes a private header outside the rooms in ALLOWED ("a|b").
file(GLOB_RECURSE files "${FOLDER}/*.cpp" "${FOLDER}/*.hpp")
foreach(file IN LISTS files)
  file(STRINGS "${file}" includes REGEX "^#include \"")
  list(FILTER includes EXCLUDE REGEX "^#include \"(${ALLOWED})/")
  if(includes)
    message(FATAL_ERROR "${file}: ${includes} is outside the rooms it may use (${ALLOWED})")
  endif()
endforeach()
