"""The directive `scarp`, for extensions = ["scarp.sphinx"].

Parallel builds fork, and a fork loses the renderer's threads. So the directive only records what is asked, and the main
process draws it all between reading and writing.
"""
import textwrap
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives, states
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective

from . import __version__
from ._figures import OPTIONS, Drawn, Request, draw
from ._native import Error

logger = logging.getLogger(__name__)


class scarp_picture(nodes.General, nodes.Element):
    """Stands for a picture until the builder is known."""


def requests_of(env: Any) -> dict[str, list[Request]]:
    """By page."""
    return vars(env).setdefault("scarp_requests", {})  # type: ignore[no-any-return]


def shown_by(app: Sphinx) -> dict[str, list[str | None]]:
    """The keys of each page's pictures in this output folder. Builders may share one environment."""
    return vars(app.env).setdefault("scarp_shown", {}).setdefault(str(app.outdir), {})  # type: ignore[no-any-return]


class ScarpDirective(SphinxDirective):
    optional_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = {**dict.fromkeys(OPTIONS, directives.unchanged), "source": directives.flag}

    def run(self) -> list[nodes.Node]:
        page, line = self.get_source_info()
        argument = "".join(self.arguments)
        body = "\n".join(self.content)
        # With no options and no blank line, docutils takes the body's first paragraph for the argument.
        is_body = "=" in argument and not argument.endswith(".toml")
        if is_body:
            body = self.block_text.partition("::")[2] or f"{argument}\n{body}"
        file = Path(self.env.relfn2path(argument)[1]) if argument and not is_body else None
        # MyST counts the offset from the directive, and docutils from the top of the page.
        offset = self.content_offset - (self.lineno if isinstance(self.state, states.RSTState) else 0)
        body_line = line if is_body else line + 1 + offset
        options = {name: " ".join((text or "").split("\n")) for name, text in self.options.items()}
        request = Request(page, line, Path(self.env.doc2path(self.env.docname)).parent, file, body, body_line, options)
        requests = requests_of(self.env).setdefault(self.env.docname, [])
        figure = nodes.figure("", scarp_picture(page=self.env.docname, index=len(requests)),
                              classes=["scarp", *options.get("class", "").split()])
        requests.append(request)
        self.set_source_info(figure)
        self.add_name(figure)
        if caption := options.get("caption"):
            figure += nodes.caption(caption, caption)
            self.set_source_info(figure[-1])
        if file:
            self.env.note_dependency(str(file))
        if "source" not in options:
            return [figure]
        try:
            text = textwrap.dedent(request.text()).strip("\n")
        except Error:  # It is reported with the picture.
            return [figure]
        return [figure, nodes.literal_block(text, text, language="toml")]


def key_of(app: Sphinx, request: Request) -> str | None:
    try:
        return request.checked(app.config.scarp_quality).key()
    except Error:
        return None


def outdated(app: Sphinx, env: BuildEnvironment, added: set[str], changed: set[str], removed: set[str]) -> list[str]:
    """By content, and not by date. A page with a problem is always read again, so that -W fails until it is mended."""
    return [page for page, requests in requests_of(env).items() if page not in changed | removed
            and (None in (keys := [key_of(app, each) for each in requests]) or keys != shown_by(app).get(page))]


def purge(app: Sphinx, env: BuildEnvironment, page: str) -> None:
    requests_of(env).pop(page, None)
    shown_by(app).pop(page, None)


def merge(app: Sphinx, env: BuildEnvironment, pages: list[str], other: BuildEnvironment) -> None:
    requests_of(env).update({page: requests for page, requests in requests_of(other).items() if page in pages})


def draw_one(app: Sphinx, request: Request) -> tuple[str | None, Drawn | None]:
    """The key is None if there was a problem. A builder that shows no pictures only has the scene checked."""
    def warn(message: object, subtype: str) -> None:
        problem = request.problem(message)
        logger.warning("%s", problem.message, location=f"{problem.page}:{problem.line}", type="scarp", subtype=subtype)

    quality = app.config.scarp_quality
    types = app.builder.supported_image_types
    cache = Path(app.confdir, app.config.scarp_cache) if app.config.scarp_cache else Path(app.doctreedir, "scarp")
    try:
        figure = request.checked(quality)
        for message in figure.idle_keys():
            warn(message, "idle")
        extension = ".pdf" if "application/pdf" in types else ".png"
        drawn = draw(request, figure, quality, extension, cache.absolute()) if types else None
    except (Error, OSError) as error:
        warn(error, "error")
        return None, None
    for message in ["rendered", *drawn.notes] if drawn and drawn.is_new else []:
        logger.info("%s:%d: scarp: %s", request.page, request.line, message)
    return None if figure.idle_keys() else figure.key(), drawn


def draw_all(app: Sphinx, env: BuildEnvironment) -> None:
    pictures = vars(app)["scarp_pictures"] = {}
    for page, requests in sorted(requests_of(env).items()):
        results = [draw_one(app, request) for request in requests]
        shown_by(app)[page] = [key for key, _ in results]
        pictures[page] = [drawn for _, drawn in results]


class PlacePictures(SphinxPostTransform):
    default_priority = 5  # Before Sphinx looks at images.

    def run(self, **options: Any) -> None:
        builder = self.app.builder
        for node in list(self.document.findall(scarp_picture)):
            request = requests_of(self.env)[node["page"]][node["index"]]
            drawn = vars(self.app)["scarp_pictures"][node["page"]][node["index"]]
            if drawn is None:
                words = request.options.get("alt", "")
                node.replace_self(nodes.paragraph(words, words))
            elif builder.format == "html" and builder.name != "epub":
                node["drawn"], node["width"] = drawn, request.width
                builder.images.update({str(file): file.name for file in [drawn.file, *drawn.copies().values()]})
            else:
                file = str(drawn.file)
                self.env.images.add_file(node["page"], file)
                width = {"width": request.width} if request.width else {}
                node.replace_self(nodes.image(uri=file, candidates={"*": file}, alt=drawn.alt, **width))


def visit_html(writer: Any, node: scarp_picture) -> None:
    writer.body.append(node["drawn"].html(lambda file: f"{writer.builder.imgpath}/{file.name}", node["width"]))
    raise nodes.SkipNode


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("scarp_quality", "standard", "")
    app.add_config_value("scarp_cache", "", "", [str, type(Path())])
    app.add_node(scarp_picture, html=(visit_html, None))
    app.add_directive("scarp", ScarpDirective)
    app.add_post_transform(PlacePictures)
    app.connect("env-get-outdated", outdated)
    app.connect("env-purge-doc", purge)
    app.connect("env-merge-info", merge)
    app.connect("env-updated", draw_all)
    return {"version": __version__, "env_version": 1, "parallel_read_safe": True, "parallel_write_safe": True}
