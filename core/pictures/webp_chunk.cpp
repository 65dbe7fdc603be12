#include "scarp/core/pictures/webp_chunk.hpp"

#include <webp/mux.h>

#include <memory>

#include "scarp/core/error.hpp"

namespace scarp {
namespace {

constexpr const char* chunk_name = "SCRP";

WebPData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::string text_of(const WebPData& data) { return {reinterpret_cast<const char*>(data.bytes), data.size}; }

/// Refers to `webp`, and does not copy it.
auto chunks_of(std::string_view webp) {
  const WebPData data = data_of(webp);
  return std::unique_ptr<WebPMux, void (*)(WebPMux*)>(WebPMuxCreate(&data, 0), WebPMuxDelete);
}

}  // namespace

std::string with_webp_description(std::string_view webp, std::string_view description) {
  const auto chunks = chunks_of(webp);
  const WebPData chunk = data_of(description);
  WebPData assembled{};
  if (WebPMuxSetChunk(chunks.get(), chunk_name, &chunk, 0) != WEBP_MUX_OK ||
      WebPMuxAssemble(chunks.get(), &assembled) != WEBP_MUX_OK) {
    fail("the WebP encoder failed");
  }
  std::string bytes = text_of(assembled);
  WebPDataClear(&assembled);
  return bytes;
}

std::string webp_description(std::string_view webp) {
  const auto chunks = chunks_of(webp);
  WebPData chunk{};
  return WebPMuxGetChunk(chunks.get(), chunk_name, &chunk) == WEBP_MUX_OK ? text_of(chunk) : "";
}

}  // namespace scarp
