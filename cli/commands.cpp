#include "scarp/cli/command.hpp"

namespace scarp::cli {

// Each is defined in the file of its name.
Command gallery_command();
Command plate_command();
Command render_command();
Command preview_command();
Command scout_command();
Command generate_command();
Command audit_command();
Command creases_command();
Command measure_command();
Command convert_command();
Command reproduce_command();
Command list_command();
Command manual_command();

std::vector<Command> all_commands() {
  return {gallery_command(),   plate_command(), render_command(),  preview_command(), scout_command(),
          generate_command(),  audit_command(), creases_command(), measure_command(), convert_command(),
          reproduce_command(), list_command(),  manual_command()};
}

}  // namespace scarp::cli
