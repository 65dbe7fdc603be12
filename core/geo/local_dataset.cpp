#include "scarp/core/geo/local_dataset.hpp"

#include <cpl_minixml.h>
#include <cpl_string.h>
#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "scarp/core/files.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;

using Paths = std::set<fs::path>;

/// The name of the driver that takes a raster; empty if no local one does.
std::string_view raster_driver(const fs::path& file) {
  GDALDriverH driver =
      GDALIdentifyDriverEx(file.c_str(), GDAL_OF_RASTER, local_drivers(GeoData::raster).data(), nullptr);
  return driver ? GDALGetDriverShortName(driver) : "";
}

[[noreturn]] void refuse_source(std::string_view name) {
  refuse(fmt::format("it names '{:.200}', which is not a local raster file. Only local files are opened.",
                     name));
}

/// The file in a VRT's name for a source, which may be NETCDF:"FILE":VARIABLE.
fs::path source_file(std::string_view name) {
  constexpr std::string_view variable = "NETCDF:";
  std::string_view file = name;
  if (file.starts_with(variable)) {
    file = file.substr(variable.size(), file.rfind(':') - variable.size());
    if (file.size() > 2 && file.front() == '"') file = file.substr(1, file.size() - 2);
  }
  // GDAL reads these as an address, an archive or a dataset written in place, whatever is on the disk.
  if (file.starts_with("/vsi") || file.find_first_of(":<") != std::string_view::npos) refuse_source(name);
  return file;
}

void check_raster(const fs::path& file, Paths& members);

void check_sources(const CPLXMLNode* first, const fs::path& folder, bool is_raw, Paths& members) {
  for (const CPLXMLNode* node = first; node; node = node->psNext) {
    if (node->eType != CXT_Element && node->eType != CXT_Attribute) continue;
    const auto is = [node](const char* name) { return EQUAL(node->pszValue, name); };
    if (is("GeoLocTransformer") || is("RPCTransformer") || is("OpenOptions")) {
      if (!is("OpenOptions") || CPLString(CPLGetXMLValue(node, "OOI.key", "")).ifind("ROOT_PATH") == 0) {
        refuse(fmt::format("its {} may name other files; write it out with gdal_translate", node->pszValue));
      }
    }
    if (is("SourceFilename") || is("SourceDataset")) {
      const char* name = CPLGetXMLValue(node, nullptr, "");
      const bool is_relative = CPLTestBool(CPLGetXMLValue(node, "relativeToVRT", is_raw ? "1" : "0"));
      const fs::path member = fs::absolute(is_relative ? folder / source_file(name) : source_file(name));
      if (!fs::exists(member)) refuse(fmt::format("it needs {}, which is not there", member.string()));
      if (!fs::is_regular_file(member) || (!is_raw && raster_driver(member).empty())) refuse_source(name);
      if (members.insert(member.lexically_normal()).second) check_raster(member, members);
    }
    check_sources(node->psChild, folder, EQUAL(CPLGetXMLValue(node, "subClass", ""), "VRTRawRasterBand"),
                  members);
  }
}

/// Refuses a raster that would lead GDAL to anything but local files, and adds those of a VRT to `members`.
void check_raster(const fs::path& file, Paths& members) {
  // GDAL opens overviews and masks by itself, and they could be VRTs.
  for (const char* ending : {".ovr", ".OVR", ".msk", ".MSK"}) {
    if (const fs::path side = fs::path(file) += ending; fs::exists(side)) check_raster(side, members);
  }
  if (raster_driver(file) != "VRT") return;
  const CPLXMLTreeCloser tree(CPLParseXMLFile(file.c_str()));
  if (!tree) refuse(fmt::format("{} is not well-formed XML", file.filename().string()));
  check_sources(tree.get(), fs::canonical(file).parent_path(), false, members);
}

std::vector<fs::path> files_of(GDALDatasetH dataset) {
  const CPLStringList names(dataset ? GDALGetFileList(dataset) : nullptr);
  return {names.List(), names.List() + names.size()};
}

DatasetHandle open_as_named(const fs::path& file, GeoData kind, CSLConstList options) {
  if (file.string().starts_with("/vsi")) refuse("GDAL would not take that path as a local file");
  Paths members;
  if (kind == GeoData::raster) check_raster(file, members);
  const unsigned flags = kind == GeoData::raster ? GDAL_OF_RASTER : GDAL_OF_VECTOR;
  DatasetHandle dataset(GDALOpenEx(file.c_str(), flags, local_drivers(kind).data(), options, nullptr));
  const char* overviews =
      dataset ? GDALGetMetadataItem(dataset.get(), "OVERVIEW_FILE", "OVERVIEWS") : nullptr;
  if (overviews) refuse_source(overviews);
  return dataset;
}

/// A link's side files may lie beside it or beside its target. The name that finds more of them is used.
DatasetHandle open(const fs::path& file, GeoData kind, CSLConstList options = nullptr) {
  DatasetHandle dataset = open_as_named(fs::absolute(file), kind, options);
  if (!fs::is_symlink(file)) return dataset;
  DatasetHandle target = open_as_named(fs::canonical(file), kind, options);
  return files_of(target.get()).size() > files_of(dataset.get()).size() ? std::move(target)
                                                                        : std::move(dataset);
}

void add_side_files(const fs::path& file, Paths& files) {
  const std::string extension = extension_of(file);
  DatasetHandle dataset;
  if (extension == ".shp") {
    dataset = open(file, GeoData::vector);
  } else if (raster_driver(file) != "XYZ") {  // Opening one reads it all.
    dataset = open(file, GeoData::raster);
  }
  for (const fs::path& name : files_of(dataset.get())) files.insert(name.lexically_normal());
  // Not every driver lists these.
  const bool is_text =
      std::set<std::string>{".csv", ".tsv", ".psv", ".dat", ".xyz", ".asc", ".txt"}.contains(extension);
  if (!dataset && !is_text) return;
  for (const std::string& ending : {std::string(".prj"), std::string(".csvt"), extension + ".aux.xml"}) {
    if (const auto side = side_file(file, ending)) files.insert(side->lexically_normal());
  }
}

/// GDAL finds an .aux.xml only in lower case. Links in `folder` give it one, and the file's other neighbours.
fs::path linked_in(const fs::path& folder, const fs::path& file, const fs::path& auxiliary) {
  const std::string stem = auxiliary.stem().stem().stem().string() + ".";
  for (const fs::directory_entry& entry : fs::directory_iterator(auxiliary.parent_path())) {
    if (STARTS_WITH_CI(entry.path().filename().c_str(), stem.c_str()) && entry.is_regular_file() &&
        entry.path() != auxiliary)
      fs::create_symlink(entry.path(), folder / entry.path().filename());
  }
  const fs::path name =
      folder / (fs::exists(folder / file.filename()) ? file : fs::canonical(file)).filename();
  fs::create_symlink(auxiliary, fs::path(name) += ".aux.xml");
  return name;
}

}  // namespace

LocalDataset::LocalDataset(const fs::path& file, GeoData kind, const std::vector<std::string>& options) {
  CPLStringList list;
  for (const std::string& option : options) list.AddString(option.c_str());
  const auto auxiliary = side_file(file, file.extension().string() + ".aux.xml");
  if (auxiliary && !auxiliary->string().ends_with(file.extension().string() + ".aux.xml") &&
      raster_driver(file) != "VRT") {
    std::string pattern = fs::temp_directory_path() / "scarp-XXXXXX";
    if (mkdtemp(pattern.data()) == nullptr)
      fail("cannot make a folder in " + fs::temp_directory_path().string());
    folder_.path = pattern;
  }
  dataset_ = auxiliary && !folder_.path.empty()
                 ? open_as_named(linked_in(folder_.path, file, *auxiliary), kind, list.List())
                 : open(file, kind, list.List());
  if (!dataset_) {
    refuse(fmt::format("it is damaged, or is not a {} file of a format that scarp reads{}",
                       kind == GeoData::raster ? "raster" : "vector", session_.detail()));
  }
  session_.forget();
}

LocalDataset::LocalDataset(const fs::path& archive, const fs::path& member) {
  const std::string name = fmt::format("/vsizip/{}/{}", fs::absolute(archive).string(), member.string());
  dataset_.reset(
      GDALOpenEx(name.c_str(), GDAL_OF_VECTOR, local_drivers(GeoData::vector).data(), nullptr, nullptr));
  if (!dataset_) refuse("it is damaged, or lacks one of its files" + session_.detail());
}

LocalDataset::LocalDataset(std::vector<MemoryFile> files, const char* driver, const std::string& complaint)
    : folder_{fmt::format("/vsimem/{}/", static_cast<const void*>(this)), std::move(files)} {
  for (MemoryFile& file : folder_.files) {
    VSIFCloseL(VSIFileFromMemBuffer((folder_.path + file.name).c_str(),
                                    reinterpret_cast<GByte*>(file.bytes.data()), file.bytes.size(), FALSE));
  }
  const char* drivers[] = {driver, nullptr};
  dataset_.reset(GDALOpenEx((folder_.path + folder_.files.front().name).c_str(), GDAL_OF_RASTER, drivers,
                            nullptr, nullptr));
  if (!dataset_) refuse(complaint + session_.detail());
}

LocalDataset::PassingFolder::~PassingFolder() {
  if (!path.empty()) VSIRmdirRecursive(path.c_str());
}

void LocalDataset::open_variable(const std::string& name) {
  const std::string address = fmt::format("NETCDF:\"{}\":{}", GDALGetDescription(get()), name);
  const char* drivers[] = {"netCDF", nullptr};
  dataset_.reset(GDALOpenEx(address.c_str(), GDAL_OF_RASTER, drivers, nullptr, nullptr));
  if (!dataset_) refuse(fmt::format("its variable {} is not a raster{}", name, session_.detail()));
}

std::string raster_driver_of(const fs::path& file) {
  const GdalSession session;
  for (const fs::path& name : {fs::absolute(file), fs::canonical(file)}) {
    if (const std::string_view driver = raster_driver(name); !driver.empty()) return std::string(driver);
  }
  return "";
}

std::optional<fs::path> side_file(const fs::path& file, const std::string& ending) {
  for (const fs::path& named : {fs::absolute(file), fs::weakly_canonical(fs::absolute(file))}) {
    fs::path exact = fs::path(named).replace_extension() += ending;
    if (fs::is_regular_file(exact)) return exact;
    std::error_code unlisted;
    for (const fs::directory_entry& entry : fs::directory_iterator(named.parent_path(), unlisted)) {
      if (EQUAL(entry.path().c_str(), exact.c_str()) && entry.is_regular_file()) return entry.path();
    }
  }
  return std::nullopt;
}

std::string_view LocalDataset::driver() const { return GDALGetDriverShortName(GDALGetDatasetDriver(get())); }

std::vector<fs::path> companions_of(const fs::path& file) {
  if (!fs::is_regular_file(file)) return {};
  const GdalSession session;
  const fs::path whole = fs::absolute(file);
  Paths members = {whole};
  Paths files;
  reading(file, [&] {
    check_raster(whole, members);
    for (const fs::path& member : members) add_side_files(member, files);
  });
  files.merge(members);
  std::erase_if(files, [&](const fs::path& other) {
    return !fs::is_regular_file(other) || fs::equivalent(other, file);
  });
  return {files.begin(), files.end()};
}

}  // namespace scarp
