#include "scarp/core/pictures/webp.hpp"

#include <webp/decode.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>
#include <memory>

#include "scarp/core/error.hpp"
#include "scarp/core/parallel.hpp"

namespace scarp {
namespace {

constexpr const char* chunk_name = "SCRP";
constexpr int quick_method = 2;  // Twice as fast as the usual 4, for files a few per cent larger.

WebPData data_of(std::string_view bytes) {
  return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

std::string text_of(const WebPData& data) { return {reinterpret_cast<const char*>(data.bytes), data.size}; }

/// Frees the data.
std::string taken(WebPData& data) {
  std::string bytes = text_of(data);
  WebPDataClear(&data);
  return bytes;
}

void require(int succeeded) {
  if (succeeded != 0) return;
  stop_if_asked();
  fail("the WebP encoder failed");
}

/// Refers to `webp`, and does not copy it.
auto chunks_of(std::string_view webp) {
  const WebPData data = data_of(webp);
  return std::unique_ptr<WebPMux, void (*)(WebPMux*)>(WebPMuxCreate(&data, 0), WebPMuxDelete);
}

std::string with_description(std::string_view webp, std::string_view description) {
  const auto chunks = chunks_of(webp);
  const WebPData chunk = data_of(description);
  WebPData assembled{};
  require(WebPMuxSetChunk(chunks.get(), chunk_name, &chunk, 0) == WEBP_MUX_OK);
  require(WebPMuxAssemble(chunks.get(), &assembled) == WEBP_MUX_OK);
  return taken(assembled);
}

/// One frame, as the encoder takes it.
class WebpFrame {
 public:
  WebpFrame(const RasterHeader& header, const RowSource& rows) {
    const int stride = header.size.width * header.channels;
    std::vector<std::uint8_t> samples(header.size.area() * header.channels);
    parallel_for(header.size.height,
                 [&](int row) { rows(row, &samples[static_cast<std::size_t>(row) * stride]); });
    require(WebPPictureInit(&picture_));
    picture_.use_argb = 1;
    picture_.progress_hook = [](int, const WebPPicture*) {
      try {
        stop_if_asked();
        return 1;
      } catch (const Stopped&) {
        return 0;  // No exception may pass through the C library.
      }
    };
    picture_.width = header.size.width;
    picture_.height = header.size.height;
    require((header.channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(&picture_, samples.data(),
                                                                                  stride));
  }
  WebpFrame(const WebpFrame&) = delete;
  WebpFrame& operator=(const WebpFrame&) = delete;
  ~WebpFrame() { WebPPictureFree(&picture_); }

  WebPPicture* get() { return &picture_; }

 private:
  WebPPicture picture_{};
};

std::string encode_still(WebpFrame& frame, const WebPConfig& config) {
  std::string bytes;
  frame.get()->custom_ptr = &bytes;
  frame.get()->writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* picture) {
    static_cast<std::string*>(picture->custom_ptr)->append(text_of({data, size}));
    return 1;
  };
  require(WebPEncode(&config, frame.get()));
  return bytes;
}

std::string encode_frames(const RasterHeader& header, const RasterEncoding& encoding,
                          const WebPConfig& config, const std::function<RowSource(int)>& rows) {
  const std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder(
      WebPAnimEncoderNew(header.size.width, header.size.height, nullptr), WebPAnimEncoderDelete);
  const auto milliseconds = [&](int frame) {
    return static_cast<int>(std::lround(1000 * frame / encoding.frames_per_second));
  };
  for (int index = 0; index < encoding.frames; ++index) {
    require(WebPAnimEncoderAdd(encoder.get(), WebpFrame(header, rows(index)).get(), milliseconds(index),
                               &config));
  }
  require(WebPAnimEncoderAdd(encoder.get(), nullptr, milliseconds(encoding.frames), nullptr));
  WebPData assembled{};
  require(WebPAnimEncoderAssemble(encoder.get(), &assembled));
  return taken(assembled);
}

}  // namespace

std::string encode_webp(const RasterHeader& header, const RasterEncoding& encoding,
                        const std::function<RowSource(int)>& frame) {
  WebPConfig config{};
  require(WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, static_cast<float>(encoding.quality)));
  config.method = quick_method;
  std::string bytes;
  if (encoding.frames > 1) {
    bytes = encode_frames(header, encoding, config, frame);
  } else {
    WebpFrame only(header, frame(0));
    bytes = encode_still(only, config);
  }
  const auto description = header.texts.find(description_attribute);
  const bool is_described = description != header.texts.end() && !description->second.empty();
  return is_described ? with_description(bytes, description->second) : bytes;
}

std::vector<std::uint8_t> decode_webp(std::string_view webp, Size size) {
  std::vector<std::uint8_t> samples(4 * size.area());
  if (!WebPDecodeRGBAInto(data_of(webp).bytes, webp.size(), samples.data(), samples.size(), 4 * size.width))
    return {};
  return samples;
}

std::string webp_description(std::string_view webp) {
  const auto chunks = chunks_of(webp);
  WebPData chunk{};
  return WebPMuxGetChunk(chunks.get(), chunk_name, &chunk) == WEBP_MUX_OK ? text_of(chunk) : "";
}

}  // namespace scarp
