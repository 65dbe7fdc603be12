"""The fence `scarp`, for plugins: [scarp]."""
import html
import logging
import re
import shutil
import textwrap
from pathlib import Path
from typing import Any

from markdown import Markdown
from mkdocs.config import config_options
from mkdocs.plugins import BasePlugin
from mkdocs.utils import get_relative_url

from ._fences import Fence, Fences
from ._figures import Request, draw
from ._native import Error

logger = logging.getLogger("mkdocs.plugins.scarp")

PICTURES = "assets/scarp"  # In the site.
OPTION = re.compile(r":([\w-]+):(.*)")


class ScarpPlugin(BasePlugin):
    config_scheme = (("quality", config_options.Type(str, default="standard")),
                     ("cache", config_options.Type(str, default=".cache/scarp")))

    def __init__(self) -> None:
        self.inputs: set[Path] = set()
        self.server: Any = None

    def on_startup(self, **event: Any) -> None:
        """MkDocs keeps a plugin that has this from one build of `serve` to the next."""

    def on_config(self, config: Any) -> None:
        self.site = config
        self.pictures: set[Path] = set()
        config["markdown_extensions"].append(Fences(self.figure))

    def on_page_markdown(self, markdown: str, *, page: Any, **event: Any) -> None:
        self.page = page
        # MkDocs has taken the front matter off.
        source = Path(page.file.abs_src_path or "")
        lines = source.read_text("utf-8-sig").count("\n") if source.is_file() else 0
        self.lines_before = max(lines - markdown.count("\n"), 0)

    def on_post_build(self, **event: Any) -> None:
        folder = Path(self.site["site_dir"], PICTURES)
        for file in self.pictures:
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, folder / file.name)
        self.watch()

    def on_serve(self, server: Any, **event: Any) -> None:
        self.server = server
        self.watched = {Path(self.site["docs_dir"])}
        self.watch()

    def watch(self) -> None:
        for file in self.inputs if self.server else []:
            if file.exists() and self.watched.isdisjoint([file, *file.parents]):
                self.watched.add(file)
                self.server.watch(str(file))

    def request(self, fence: Fence) -> Request:
        lines = fence.lines[1:-1]
        options: dict[str, str] = {}
        while lines and (option := OPTION.fullmatch(lines[0].strip())):
            options[option[1]] = option[2].strip()
            del lines[0]
            while lines and lines[0].startswith(" ") and not OPTION.fullmatch(lines[0].strip()):
                options[option[1]] += " " + lines.pop(0).strip()
        docs = Path(self.site["docs_dir"])
        folder = (docs / self.page.file.src_path).parent
        file = (docs if fence.argument.startswith("/") else folder) / fence.argument.lstrip("/")
        line = self.lines_before + fence.line
        return Request(self.page.file.src_path, line, folder, file if fence.argument else None, "\n".join(lines),
                       line + len(fence.lines) - 1 - len(lines), options)

    def address(self, file: Path) -> str:
        self.pictures.add(file)
        return str(get_relative_url(f"{PICTURES}/{file.name}", self.page.url))

    def listing(self, text: str) -> str:
        """As the site's own blocks of code look."""
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        names = [name for name in self.site["markdown_extensions"]
                 if isinstance(name, str) and re.search("fenced_code|codehilite|highlight|superfences", name)]
        md = Markdown(extensions=names, extension_configs=self.site["mdx_configs"])
        return str(md.convert(f"{fence}toml\n{textwrap.dedent(text).strip()}\n{fence}"))

    def figure(self, fence: Fence) -> str:
        def warn(message: object) -> None:
            problem = request.problem(message)
            logger.warning("%s:%d: %s", problem.page, problem.line, problem.message)

        request = self.request(fence)
        options, quality = request.options, self.config["quality"]
        cache = Path(self.site["config_file_path"] or "").parent / self.config["cache"]
        self.inputs.update([request.file.resolve()] if request.file else [])
        try:
            if not fence.is_closed:
                raise Error("the fence is not closed")
            figure = request.checked(quality)
            self.inputs.update(Path(file).resolve() for file in figure.inputs())
            for message in figure.idle_keys():
                warn(message)
            drawn = draw(request, figure, quality, ".png", cache.absolute())
            source = self.listing(request.text()) if "source" in options else ""
        except (Error, OSError) as error:
            warn(error)
            return self.listing("\n".join(fence.lines))
        for message in ["rendered", *drawn.notes] if drawn.is_new else []:
            logger.info("%s:%d: scarp: %s", request.page, request.line, message)
        name = f' id="{html.escape(options["name"])}"' if "name" in options else ""
        classes = html.escape(" ".join(["scarp", *options.get("class", "").split()]))
        caption = f"<figcaption>{html.escape(options['caption'])}</figcaption>" if options.get("caption") else ""
        return f'<figure class="{classes}"{name}>{drawn.html(self.address, request.width)}{caption}</figure>{source}'
