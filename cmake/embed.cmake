# Writes OUTPUT, a C++ file whose function pliant::NAME() returns the bytes of INPUT.
file(READ "${INPUT}" hex HEX)
file(SIZE "${INPUT}" size)
string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
file(WRITE "${OUTPUT}" "#include \"publish/web_files.hpp\"
std::string_view pliant::${NAME}() { return {\"${escaped}\", ${size}}; }
")
