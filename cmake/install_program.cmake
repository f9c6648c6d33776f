# Runs at the end of an install. It gives the program the environment's libraries, in lib/pliant,
# and writes their notices and the shells' completions.

cmake_policy(VERSION 4.4)  # the environment's

set(prefix "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
set(program "${prefix}/bin/pliant")
set(packages "$ENV{CONDA_PREFIX}/lib")

set(loaded_later "${packages}/libonnxruntime.so")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" MODULES "${loaded_later}"
     RESOLVED_DEPENDENCIES_VAR needed POST_EXCLUDE_REGEXES "^/(usr/)?lib")
foreach(library IN LISTS needed loaded_later)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" real)
  file(INSTALL "${real}" DESTINATION "${CMAKE_INSTALL_PREFIX}/lib/pliant" RENAME "${name}"
       TYPE PROGRAM MESSAGE_NEVER)
endforeach()
# The libraries already look for each other in their own folder.
file(RPATH_SET FILE "${program}" NEW_RPATH "$ORIGIN/../lib/pliant")

function(write_output file)
  cmake_path(GET file PARENT_PATH folder)
  file(MAKE_DIRECTORY "${prefix}/share/${folder}")
  execute_process(COMMAND ${ARGN} OUTPUT_FILE "${prefix}/share/${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

write_output(doc/pliant/LICENCES.txt node "${source}/web/site/installed-licences.ts" "${prefix}")
write_output(bash-completion/completions/pliant "${program}" completion bash)
write_output(fish/vendor_completions.d/pliant.fish "${program}" completion fish)
write_output(zsh/site-functions/_pliant "${program}" completion zsh)
