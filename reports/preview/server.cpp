#include "scarp/reports/preview/server.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
// The preview looks up no name, and with an older C library that way of doing so needs a library more.
#undef CPPHTTPLIB_USE_NON_BLOCKING_GETADDRINFO
#include <httplib.h>
#include <unistd.h>

#include <array>
#include <charconv>

#include "scarp/core/settings/path_guard.hpp"
#include "scarp/reports/embedded.hpp"
#include "scarp/reports/preview/exports.hpp"
#include "scarp/reports/preview/messages.hpp"
#include "scarp/reports/preview/session.hpp"

namespace scarp::preview {
namespace {

using httplib::Response;

constexpr const char* loopback = "127.0.0.1";
constexpr std::int64_t max_request_bytes = 256 << 10;
constexpr int threads = 16;  // Each open page keeps one waiting for news.
constexpr std::chrono::milliseconds watch_interval{100};

enum Status { bad_request = 400, forbidden = 403, not_found = 404, too_large = 413, server_error = 500 };

std::string random_token() {
  std::array<unsigned char, 16> bytes{};
  if (getentropy(bytes.data(), bytes.size()) != 0) fail("the system gave no random numbers");
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Takes as long wherever they differ.
bool opens_with_secret(std::string_view text, std::string_view secret) {
  if (text.size() < secret.size()) return false;
  int difference = 0;
  for (std::size_t index = 0; index < secret.size(); ++index) difference |= text[index] ^ secret[index];
  return difference == 0;
}

std::optional<std::int64_t> whole_number(const std::string& text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && *end == '\0' && number >= 0 ? std::optional(number) : std::nullopt;
}

/// Through a provider, which makes no copy. The library would also compress a plain body, which takes longer
/// than a coarse picture.
void send(Response& response, const std::shared_ptr<const std::string>& bytes, const char* type) {
  response.set_content_provider(
      bytes->size(), type, [bytes](size_t start, size_t count, httplib::DataSink& sink) {
        return start < bytes->size() &&
               sink.write(bytes->data() + start, std::min(count, bytes->size() - start));
      });
}

void send(Response& response, std::string_view bytes, const char* type) {
  send(response, std::make_shared<const std::string>(bytes), type);
}

void send_json(Response& response, const Value& value) { send(response, to_json(value), "application/json"); }

void send_refusal(Response& response, Status status, std::string_view cause) {
  response.status = status;
  send(response, cause, "text/plain; charset=utf-8");
}

class Server {
 public:
  Server(Session& session, int port) : session_(session) {
    http_.new_task_queue = [] { return new httplib::ThreadPool(threads); };
    // The library's own options would let another program listen on the same port.
    http_.set_socket_options([](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
      fcntl(socket, F_SETFD, FD_CLOEXEC);
    });
    http_.set_tcp_nodelay(true);
    // So that the unread body of a refused request is never taken for another.
    http_.set_keep_alive_max_count(1);
    http_.set_keep_alive_timeout(1);
    http_.set_payload_max_length(max_request_bytes);
    http_.set_default_headers(
        {{"Cache-Control", "no-store"},
         {"Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"},
         {"Cross-Origin-Resource-Policy", "same-origin"},
         {"Referrer-Policy", "same-origin"},
         {"X-Content-Type-Options", "nosniff"}});
    http_.set_pre_routing_handler([this](const httplib::Request& request, Response& response) {
      using enum httplib::Server::HandlerResponse;
      return admits(request, response) ? Unhandled : Handled;
    });
    const httplib::Server::Handler handler = [this](const httplib::Request& request, Response& response) {
      try {
        answer(request, response);
      } catch (const Error& error) {
        send_refusal(response, error.kind() == Error::Kind::refused ? bad_request : server_error,
                     error.what());
      }
    };
    http_.Get("/[^/]{32}/[-.a-z]{0,40}", handler).Post("/[^/]{32}/state", handler);

    port_ = port == 0 ? http_.bind_to_any_port(loopback) : http_.bind_to_port(loopback, port) ? port : -1;
    if (port_ < 0) fail(fmt::format("cannot listen on port {}; --port 0 takes a free one", port));
    listener_ = std::jthread([this] { http_.listen_after_bind(); });
    while (!http_.is_running()) std::this_thread::yield();  // Until then it cannot be stopped.
  }

  ~Server() {
    session_.close();
    http_.stop();
  }

  Addresses addresses() const {
    const std::string origin = fmt::format("http://{}:{}", loopback, port_);
    return {origin + root_, origin + single_use_};
  }

 private:
  /// Before any of the body is read. The Host stops a site whose name is made to lead here.
  bool admits(const httplib::Request& request, Response& response) {
    const std::string host = request.get_header_value("Host");
    const bool has_right_host =
        request.get_header_value_count("Host") == 1 &&
        (host == fmt::format("{}:{}", loopback, port_) || host == fmt::format("localhost:{}", port_));
    // A browser names no origin when it only reads from the page's own.
    const bool has_right_origin = request.has_header("Origin")
                                      ? request.get_header_value("Origin") == "http://" + host
                                      : request.method == "GET";
    const bool is_local = has_right_host && has_right_origin;
    const auto length = whole_number(request.get_header_value("Content-Length"));
    if (is_local && opens_with_secret(request.path, single_use_) && !is_used_.exchange(true)) {
      response.set_redirect(root_);
    } else if (!is_local || !opens_with_secret(request.path, root_)) {
      send_refusal(response, forbidden, "Open the whole address that scarp preview printed.");
    } else if (request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding") ||
               length > max_request_bytes || (!length && request.method != "GET")) {
      send_refusal(response, too_large,
                   fmt::format("A request states its length, of at most {} bytes, and is not encoded.",
                               max_request_bytes));
    } else {
      return true;
    }
    return false;
  }

  void answer(const httplib::Request& request, Response& response) {
    const std::string name = request.path.substr(root_.size());
    const auto picture = [&] {
      return session_.picture(whole_number(request.get_param_value("pane")).value_or(0));
    };
    if (request.method == "POST") {
      // A bad value is an answer like any other, which the page shows beside its control.
      const State state = parse_state(request.body);
      try {
        session_.change(state);
      } catch (const Error& error) {
        return send_json(response, Value::Table{{"problem", error.what()}});
      }
      send_json(response, session_.status());
    } else if (name == "status") {
      send_json(response, session_.status(whole_number(request.get_param_value("seen"))));
    } else if (name == "pixels") {
      const auto shown = picture();
      response.set_header("Picture",
                          fmt::format("{} {} {}", shown->number, shown->size.width, shown->size.height));
      send(response, {shown, &shown->pixels}, "application/octet-stream");
    } else if (name == "texts") {
      const Job job = picture()->job;
      send_json(response,
                Value::Table{{"scene", scene_text(job.settings, session_.quality())},
                             {"command", command_text(*job.source, job.settings, session_.quality())}});
    } else if (name == "picture.png") {
      const auto shown = picture();
      if (!shown->film) refuse("the picture is not finished");
      send(response, picture_file(*shown->film, shown->job.scene), "image/png");
    } else if (name.empty()) {
      send(response, embedded_text("preview.html"), "text/html; charset=utf-8");
    } else if (std::ranges::count(embedded_files(), name, &EmbeddedFile::name) > 0) {
      send(response, embedded_text(name), name.ends_with(".css") ? "text/css" : "text/javascript");
    } else {
      send_refusal(response, not_found, "There is no such page.");
    }
  }

  Session& session_;
  std::string root_ = "/" + random_token() + "/";
  std::string single_use_ = "/" + random_token() + "/";
  std::atomic<bool> is_used_ = false;
  int port_ = 0;
  httplib::Server http_;
  std::jthread listener_;
};

}  // namespace

void serve(const Request& request, const std::function<void(const Addresses&)>& ready) {
  const PathGuard guard;
  Session session(request.sources, request.assignments, request.quality);
  const Server server(session, request.port);
  ready(server.addresses());
  while (true) {
    std::this_thread::sleep_for(watch_interval);
    stop_if_asked();
    session.follow_files();
  }
}

}  // namespace scarp::preview
