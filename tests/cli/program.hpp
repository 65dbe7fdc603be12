// Runs the built program as a shell would. Each run costs a quarter second, so cases are few.
#pragma once

#include <sys/wait.h>

#include "scarp/core/files.hpp"
#include "scarp/tests/support.hpp"

namespace scarp::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

class Program : public testing::Test {
 protected:
  /// Runs a bash script in `folder`, with the program on the path.
  Outcome shell(const std::string& script) const {
    write_file(streams_ / "script",
               "cd '" + folder.path().string() + "'\nPATH='" SCARP_BUILD_DIR "':$PATH\n" + script);
    const std::string command = "cd '" + streams_.path().string() + "' && bash script >out 2>err";
    const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
    return {WEXITSTATUS(status), read_file(streams_ / "out"), read_file(streams_ / "err")};
  }

  /// Passes if the script ends with `status`, and standard error holds each of `phrases`.
  testing::AssertionResult ends(int status, const std::string& script,
                                std::initializer_list<std::string> phrases = {}) const {
    const Outcome outcome = shell(script);
    bool passed = outcome.status == status && (status == 0 || outcome.out.empty());
    for (const std::string& phrase : phrases)
      passed = passed && outcome.err.find(phrase) != std::string::npos;
    if (passed) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << outcome.status << "\n" << outcome.out << outcome.err;
  }

  Scratch folder;

 private:
  Scratch streams_;
};

}  // namespace scarp::test
