# Gathers the notices of all that is compiled into what exports ship, from the packages that it was
# built with.

# Adds a section to the variable `notices`.
function(add_notice title text)
  string(REPEAT "=" 80 rule)
  string(STRIP "${text}" text)
  set(notices "${notices}${rule}\n${title}\n${rule}\n\n${text}\n\n\n" PARENT_SCOPE)
endfunction()

# From a licence file, or from the comment that a source file starts with.
function(add_notice_from title file)
  file(READ "${file}" text)
  if(file MATCHES "\\.[ch]$")
    string(FIND "${text}" "\n#" end)
    string(SUBSTRING "${text}" 0 ${end} text)
  endif()
  add_notice("${title}" "${text}")
  set(notices "${notices}" PARENT_SCOPE)
endfunction()

# The text from `start` on, for a package that installs no licence file of its own.
function(terms_in file start result)
  file(READ "${file}" text)
  string(FIND "${text}" "${start}" at)
  string(SUBSTRING "${text}" ${at} -1 text)
  set(${result} "${text}" PARENT_SCOPE)
endfunction()

function(json_copyrights folder result)
  file(GLOB_RECURSE headers "${folder}/*.hpp")
  foreach(header IN LISTS headers)
    file(STRINGS "${header}" lines REGEX "SPDX-FileCopyrightText" ENCODING UTF-8)
    list(APPEND holders ${lines})
  endforeach()
  list(REMOVE_DUPLICATES holders)
  list(TRANSFORM holders REPLACE ".*SPDX-FileCopyrightText:" "Copyright (c)")
  list(JOIN holders "\n" ${result})
  return(PROPAGATE ${result})
endfunction()

# Of the wasm player.
function(wasm_notices result)
  set(packages "$ENV{CONDA_PREFIX}")
  file(GLOB emscripten "${packages}/lib/emscripten-*")
  set(notices "")
  add_notice_from("Pliant" "${PROJECT_SOURCE_DIR}/LICENSE")
  file(STRINGS "${packages}/include/hwy/base.h" highway REGEX "^// Copyright")
  string(REPLACE "// " "" highway "${highway}")
  add_notice("Highway" "${highway}\nUnder the Apache License, Version 2.0, whose text is below.")
  add_notice_from("LLVM's libc++" "${packages}/lib/zig/libcxx/LICENSE.TXT")
  add_notice_from("Emscripten, in a browser" "${emscripten}/LICENSE")
  add_notice_from("musl" "${emscripten}/system/lib/libc/musl/COPYRIGHT")
  set(${result} "${notices}" PARENT_SCOPE)
endfunction()

# Writes player-licences.txt, for the player's libraries and its wasm; and relay-licences.txt, for
# what the relay has besides.
function(write_licences folder)
  set(packages "$ENV{CONDA_PREFIX}")
  set(zig "${packages}/lib/zig")
  terms_in("${PROJECT_SOURCE_DIR}/LICENSE" "Permission is hereby granted" mit_terms)

  wasm_notices(notices)
  add_notice_from("LLVM's libc++abi" "${zig}/libcxxabi/LICENSE.TXT")
  add_notice_from("LLVM's libunwind" "${zig}/libunwind/LICENSE.TXT")
  add_notice("Zig's compiler runtime" "Copyright (c) Zig contributors\n\n${mit_terms}")
  add_notice_from("mingw-w64, on Windows" "${zig}/libc/mingw/COPYING")
  add_notice_from("winpthreads, on Windows" "${zig}/libc/include/any-windows-any/pthread.h")
  add_notice_from("gdtoa, on Windows" "${zig}/libc/mingw/gdtoa/gdtoa.c")
  file(GENERATE OUTPUT "${folder}/player-licences.txt" CONTENT "${notices}")

  set(notices "")
  add_notice_from("cpp-httplib" "${packages}/share/licenses/httplib/LICENSE")
  json_copyrights("${packages}/include/nlohmann" holders)
  add_notice("nlohmann-json" "${holders}\n\n${mit_terms}")
  file(GENERATE OUTPUT "${folder}/relay-licences.txt" CONTENT "${notices}")
endfunction()
