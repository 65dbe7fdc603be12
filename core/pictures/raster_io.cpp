#include "scarp/core/pictures/raster_io.hpp"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imagebufalgo.h>
#include <OpenImageIO/imageio.h>

#include <mutex>
#include <sstream>

#include "scarp/core/error.hpp"
#include "scarp/core/files.hpp"
#include "scarp/core/parallel.hpp"
#include "scarp/core/pictures/blocks.hpp"
#include "scarp/core/pictures/srgb.hpp"
#include "scarp/core/pictures/webp.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

/// Chosen here, so that no file's content can send it to another of OpenImageIO's many decoders.
std::string codec_of(const fs::path& file) {
  static const std::map<std::string, std::string> codecs = {
      {".png", "png"},   {".exr", "openexr"}, {".tif", "tiff"}, {".tiff", "tiff"}, {".jpg", "jpeg"},
      {".jpeg", "jpeg"}, {".webp", "webp"},   {".gif", "gif"},  {".pgm", "pnm"},   {".pfm", "pnm"}};
  const auto found = codecs.find(extension_of(file));
  return found == codecs.end() ? "" : found->second;
}

/// OpenImageIO and OpenEXR have thread pools of their own.
void follow_thread_limit() {
  static std::mutex mutex;
  static int threads = 0;
  const std::lock_guard lock(mutex);
  if (threads == thread_count()) return;
  threads = thread_count();
  OIIO::attribute("threads", threads);
  OIIO::attribute("exr_threads", threads == 1 ? -1 : threads);
}

OIIO::TypeDesc type_of(SampleType type) {
  if (type == SampleType::uint8) return OIIO::TypeUInt8;
  return type == SampleType::uint16 ? OIIO::TypeUInt16 : OIIO::TypeFloat;
}

std::string first_line(const std::string& message) { return message.substr(0, message.find('\n')); }

OIIO::ImageSpec spec_for(const std::string& codec, const RasterHeader& header,
                         const RasterEncoding& encoding) {
  OIIO::ImageSpec spec(header.size.width, header.size.height, header.channels, type_of(header.type));
  for (const auto& [name, text] : header.texts) {
    if (!text.empty()) spec.attribute(name, text);
  }
  if (encoding.srgb) spec.attribute("oiio:ColorSpace", "sRGB");
  if (encoding.srgb && codec == "tiff") {
    const std::vector<std::uint8_t> profile = srgb_profile();
    spec.attribute("ICCProfile", OIIO::TypeDesc(OIIO::TypeDesc::UINT8, static_cast<int>(profile.size())),
                   profile.data());
  }
  if (encoding.dpi) {
    spec.attribute("XResolution", static_cast<float>(*encoding.dpi));
    spec.attribute("YResolution", static_cast<float>(*encoding.dpi));
    spec.attribute("ResolutionUnit", "in");
  }
  if (codec != "openexr") spec.attribute("oiio:UnassociatedAlpha", 1);
  if (codec == "openexr" || codec == "tiff") {
    spec.attribute("DateTime", "1970:01:01 00:00:00");  // Or they stamp the time.
    // Compressing fractal heights saves a sixteenth of the bytes and takes longer than generating them.
    spec.attribute("compression", header.channels == 1 ? "none" : "zip:1");
    spec.attribute("tiff:write_exif", 0);  // It would read the file back, which the stream cannot.
  } else if (codec == "png") {
    // On rendered terrain, run lengths after a Paeth filter are smaller than a search for matches, and
    // several times quicker.
    constexpr int paeth_filter = 0x80;
    spec.attribute("png:filter", paeth_filter);
    spec.attribute("compression", "rle");
  } else if (codec == "jpeg") {
    spec.attribute("compression", "jpeg:" + std::to_string(encoding.quality));
    spec.attribute("jpeg:subsampling", "4:4:4");
  }
  return spec;
}

/// Hides a full disk from the encoders, and leaves it for the stream's owner to find: JPEG's would end the
/// process, and others would miss it in their last bytes.
class StreamProxy : public OIIO::Filesystem::IOProxy {
 public:
  StreamProxy(const std::string& name, std::ostream& out) : IOProxy(name, Write), out_(out) {}

  const char* proxytype() const override { return "stream"; }
  std::size_t size() const override { return size_; }

  std::size_t write(const void* bytes, std::size_t count) override {
    if (m_pos != written_to_) out_.seekp(m_pos);
    out_.write(static_cast<const char*>(bytes), static_cast<std::streamsize>(count));
    written_to_ = m_pos += static_cast<std::int64_t>(count);
    size_ = std::max<std::size_t>(size_, m_pos);
    return count;
  }

 private:
  std::ostream& out_;
  std::int64_t written_to_ = 0;
  std::size_t size_ = 0;
};

/// A band at a time, so that the picture is never held twice.
bool write_rows(OIIO::ImageOutput& output, const OIIO::ImageSpec& spec, const RowSource& source) {
  constexpr int band_rows = 256;
  const std::size_t row_bytes = spec.scanline_bytes();
  std::vector<char> band(row_bytes * std::min(band_rows, spec.height));
  for (int top = 0; top < spec.height; top += band_rows) {
    const int rows = std::min(band_rows, spec.height - top);
    parallel_for(rows, [&](int row) { source(top + row, &band[row * row_bytes]); });
    if (!output.write_scanlines(top, top + rows, 0, spec.format, band.data())) return false;
  }
  return true;
}

}  // namespace

bool is_raster_name(const fs::path& file) { return !codec_of(file).empty(); }

struct RasterReader::Source {
  std::unique_ptr<OIIO::ImageInput> input;
  std::string webp;  ///< The file's bytes, if it is one.
};

RasterReader::RasterReader(const fs::path& file) : source_(std::make_unique<Source>()) {
  follow_thread_limit();
  if (is_raster_name(file)) source_->input = OIIO::ImageInput::create(codec_of(file));
  if (!source_->input) refuse("its extension is not that of a picture");
  OIIO::ImageSpec config;
  config.attribute("oiio:UnassociatedAlpha", 1);
  OIIO::ImageSpec spec;
  if (!source_->input->open(file.string(), spec, config)) {
    const std::string cause = first_line(source_->input->geterror());
    refuse("it is damaged, or is not a " + extension_of(file) + " file" +
           (cause.empty() ? "" : " (" + cause + ")"));
  }
  if (spec.deep || spec.depth > 1 || spec.format == OIIO::TypeUInt32) {
    refuse("it holds deep, volume or 32-bit whole-number samples; save it as plain floats");
  }
  header_ = {{spec.width, spec.height}, spec.nchannels};
  header_.channel_names = spec.channelnames;
  if (spec.format == OIIO::TypeUInt8) header_.type = SampleType::uint8;
  if (spec.format == OIIO::TypeUInt16) header_.type = SampleType::uint16;
  for (const OIIO::ParamValue& attribute : spec.extra_attribs) {
    if (attribute.type() == OIIO::TypeString)
      header_.texts[attribute.name().string()] = attribute.get_string();
  }
  if (codec_of(file) != "webp") return;
  source_->webp = read_file(file);
  header_.texts[description_attribute] = webp_description(source_->webp);
}

RasterReader::~RasterReader() = default;

void RasterReader::read(int channels, int stride, float* samples) {
  if (const auto bytes =
          source_->webp.empty() ? std::vector<std::uint8_t>() : decode_webp(source_->webp, header_.size);
      !bytes.empty()) {
    for (std::size_t pixel = 0; pixel < header_.size.area(); ++pixel) {
      for (int channel = 0; channel < channels; ++channel)
        samples[pixel * stride + channel] = bytes[4 * pixel + channel] / 255.f;
    }
    return;
  }
  const auto pixel_bytes = static_cast<OIIO::stride_t>(stride * sizeof(float));
  const bool done = source_->input->read_image(0, 0, 0, channels, OIIO::TypeFloat, samples, pixel_bytes,
                                               pixel_bytes * header_.size.width);
  // Some decoders report a short file and still claim success.
  const std::string cause = first_line(source_->input->geterror());
  if (!done || !cause.empty())
    refuse("it is truncated or damaged" + (cause.empty() ? "" : " (" + cause + ")"));
}

void write_raster(const fs::path& file, const RasterHeader& header, const RasterEncoding& encoding,
                  const std::function<RowSource(int)>& frame) {
  follow_thread_limit();
  const std::string codec = codec_of(file);
  if (codec == "webp")
    return write_stream(file, [&](std::ostream& out) { out << encode_webp(header, encoding, frame); });
  OIIO::ImageSpec spec = spec_for(codec, header, encoding);
  const std::string description = spec.get_string_attribute(description_attribute);
  if (codec == "jpeg") spec.erase_attribute(description_attribute);
  const auto encode = [&](std::ostream& out) {
    StreamProxy stream(file.string(), out);
    const auto output = OIIO::ImageOutput::create(codec, &stream);
    if (!output) fail(OIIO::geterror());
    bool done = true;
    for (int index = 0; done && index < encoding.frames; ++index) {
      const auto mode = index == 0 ? OIIO::ImageOutput::Create : OIIO::ImageOutput::AppendSubimage;
      done = output->open(file.string(), spec, mode) && write_rows(*output, spec, frame(index));
    }
    if (!output->close() || !done) fail(first_line(output->geterror()));
  };
  write_stream(file, [&](std::ostream& out) {
    if (codec != "gif" && codec != "jpeg") return encode(out);
    std::ostringstream plain;
    encode(plain);
    out << (codec == "jpeg" ? with_jpeg_comment(plain.str(), description)
                            : with_gif_comment(with_gif_frame_rate(plain.str(), encoding.frames_per_second),
                                               description));
  });
}

void resample(const float* from, Size from_size, float* to, Size to_size, int channels) {
  follow_thread_limit();
  const auto wrap = [&](const float* samples, Size size) {
    return OIIO::ImageBuf(OIIO::ImageSpec(size.width, size.height, channels, OIIO::TypeFloat),
                          const_cast<float*>(samples));
  };
  OIIO::ImageBuf target = wrap(to, to_size);
#if OIIO_VERSION_MAJOR >= 3
  const bool done = OIIO::ImageBufAlgo::resize(target, wrap(from, from_size), {{"filtername", "triangle"}});
#else
  const bool done = OIIO::ImageBufAlgo::resize(target, wrap(from, from_size), "triangle", 0);
#endif
  if (!done) fail(target.geterror());
}

}  // namespace scarp
