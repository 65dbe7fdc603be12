# Writes OUTPUT, the source file that defines what embedded.hpp declares.

set(entries "")
foreach(file IN LISTS FILES)
  get_filename_component(name ${file} NAME)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()

foreach(part RENDERER LESSONS)
  foreach(file IN LISTS ${part})
    file(SHA1 ${file} digest)
    string(SHA1 running "${running}${digest}")
  endforeach()
  set(${part}_fingerprint ${running})
endforeach()

file(WRITE ${OUTPUT} "#include \"scarp/reports/embedded.hpp\"

namespace scarp {

std::span<const EmbeddedFile> embedded_files() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}

std::string_view renderer_fingerprint() { return \"${RENDERER_fingerprint}\"; }
std::string_view lessons_fingerprint() { return \"${LESSONS_fingerprint}\"; }

}  // namespace scarp
")
