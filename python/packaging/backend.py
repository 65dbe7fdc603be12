"""What pip calls to build the package. CMake builds it against the system's libraries, and this packs the result.

CMAKE_ARGS holds more arguments for CMake, and CMAKE_BUILD_PARALLEL_LEVEL the number of jobs.
The setting build-dir names a build folder to keep.
"""
import base64
import hashlib
import os
import re
import shlex
import subprocess
import sys
import sysconfig
import tarfile
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION = re.findall(r"project\(scarp VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]
STEM = f"scarp-{VERSION}"
SOURCES = ("CMakeLists.txt", "LICENSE", "README.md", "pyproject.toml", "run", "cli", "cmake", "core", "gen", "python",
           "render", "reports", "scenes")


def metadata() -> str:
    needs = "".join(f"Requires-Dist: {need}\n" for need in PROJECT["dependencies"])
    return (f"Metadata-Version: 2.1\nName: scarp\nVersion: {VERSION}\nSummary: {PROJECT['description']}\n"
            f"License: MIT\nRequires-Python: {PROJECT['requires-python']}\n{needs}")


def entry_points() -> str:
    return "".join(f"[{group}]\n" + "".join(f"{name} = {target}\n" for name, target in points.items())
                   for group, points in PROJECT["entry-points"].items())


def configure_command(source: Path, build: Path) -> list[str | Path]:
    return ["cmake", "-S", source, "-B", build, "-DSCARP_PYTHON=ON", "-DSCARP_TESTS=OFF", "-DSCARP_INSTALL=OFF",
            f"-DPython_EXECUTABLE={sys.executable}", *shlex.split(os.environ.get("CMAKE_ARGS", ""))]


def compile_package(build: Path) -> Path:
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(len(os.sched_getaffinity(0))))
    try:
        subprocess.run(configure_command(ROOT, build), check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{error}\nScarp builds against the system's libraries: docs/python.md says how to install them.")
    subprocess.run(["cmake", "--build", build, "--target", "scarp_python", "--parallel", jobs], check=True)
    return build / "python" / "scarp"


def pack_wheel(package: Path, folder: Path) -> str:
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    tag = f"{python}-{python}{sys.abiflags}-{re.sub('[-.]', '_', sysconfig.get_platform())}"
    info = f"{STEM}.dist-info"
    files = {f"scarp/{file.name}": file.read_bytes() for file in sorted(package.iterdir()) if file.is_file()}
    files[f"{info}/LICENSE"] = (ROOT / "LICENSE").read_bytes()
    files[f"{info}/METADATA"] = metadata().encode()
    files[f"{info}/WHEEL"] = f"Wheel-Version: 1.0\nGenerator: scarp\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    files[f"{info}/entry_points.txt"] = entry_points().encode()
    record = ""
    with zipfile.ZipFile(folder / f"{STEM}-{tag}.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(content)}\n"
        wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")
    return f"{STEM}-{tag}.whl"


def build_wheel(wheel_directory: str, config_settings: dict[str, str] | None = None,
                metadata_directory: object = None) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        build = Path((config_settings or {}).get("build-dir", scratch))
        return pack_wheel(compile_package(build), Path(wheel_directory))


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    with tarfile.open(Path(sdist_directory, f"{STEM}.tar.gz"), "w:gz") as archive, \
            tempfile.NamedTemporaryFile("w") as info:
        print(metadata(), end="", file=info, flush=True)
        archive.add(info.name, f"{STEM}/PKG-INFO")
        for name in SOURCES:
            archive.add(ROOT / name, f"{STEM}/{name}")
    return f"{STEM}.tar.gz"
