"""Times the live preview of the scarp that is named, as its page would use it. See docs/performance.md."""
import json
import os
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

SCENES = {"Block": [], "Wooded landscape": ["view.base=landscape", "camera.azimuth=150"],
          "Map": ["view.kind=map"], "Globe, 1024 wide": ["view.kind=globe", "terrain.size=1024"]}
CHANGES = {"camera": lambda n: {"camera.azimuth": 150 + 3 * n, "view.longitude": 3 * n, "camera.zoom": 1 + n / 50},
           "sun": lambda n: {"sun.azimuth": 200 + 3 * n}, "terrain": lambda n: {"terrain.seed": 1 + n}}


class Preview:
    def __init__(self, *settings: str) -> None:
        flags = [word for setting in ("terrain.size=513", *settings) for word in ("--set", setting)]
        self.process = subprocess.Popen([sys.argv[1], "preview", "spectral", "--no-open", "--quiet", *flags],
                                        stdout=subprocess.PIPE, text=True)
        self.address = self.process.stdout.readline().strip()
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        self.edits = {}

    def __enter__(self):
        return self

    def __exit__(self, *_) -> None:
        self.process.terminate()
        self.process.wait()

    def ask(self, name: str, body: bytes | None = None) -> bytes:
        origin = self.address.rsplit("/", 2)[0]
        headers = {"Origin": origin, "Content-Type": "application/json"}
        return self.opener.open(urllib.request.Request(self.address + name, body, headers)).read()

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def mebibytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / (1 << 20)

    def change(self, edits: dict, stage: str | None = None) -> tuple[float, float]:
        """The seconds, and those of the CPU, until the page has the first picture or that of a stage."""
        self.edits |= edits
        pane = {"source": 0, "edits": [[key, str(value)] for key, value in self.edits.items()]}
        start, cpu = time.perf_counter(), self.cpu_seconds()
        status = json.loads(self.ask("state", json.dumps({"panes": [pane], "links": [], "audits": False}).encode()))
        while "stage" not in (pane := status["panes"][0]) or stage not in (None, pane["stage"]):
            if "problem" in pane:
                sys.exit(pane["problem"])
            status = json.loads(self.ask(f"status?seen={status['revision']}"))
        self.ask("pixels")
        return time.perf_counter() - start, self.cpu_seconds() - cpu


def latencies() -> None:
    """Each change interrupts the refinement of the last."""
    print("\n| Seconds (CPU) to the first picture | Camera | Sun | Terrain |\n|---|---|---|---|")
    for title, settings in SCENES.items():
        with Preview(*settings) as preview:
            preview.change({})
            cells = []
            for edits in CHANGES.values():
                costs = []
                for step in range(1, 8):
                    time.sleep(0.15 * step)
                    costs.append(preview.change(edits(step)))
                cells.append("{:.2f} ({:.2f})".format(*map(statistics.median, zip(*costs))))
            print("|", " | ".join([title, *cells]), "|", flush=True)


def memory() -> None:
    """Every hundredth picture is finished, trees and all, so that each reading is of the same moment."""
    print("\n| After changes | MiB |\n|---|---|")
    with Preview(*SCENES["Wooded landscape"], "image.size=150x100", "image.samples=4") as preview:
        for count in range(1, 1001):
            kind = "terrain" if count % 10 == 0 else "sun" if count % 2 else "camera"
            preview.change(CHANGES[kind](count % 50), "finished" if count % 100 == 0 else None)
            if count in (100, 200, 500, 1000):
                print(f"| {count:,} | {preview.mebibytes():.0f} |", flush=True)


if __name__ == "__main__":
    latencies()
    memory()
