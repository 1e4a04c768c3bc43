"""Connect the site's builder and theme to Sphinx."""

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from bookpress import internals
from bookpress.checks.extension import EARLY, LATE
from bookpress.site import reading_links
from bookpress.site.builder import THEME, BookBuilder

logger = logging.getLogger(__name__)


def connect(app: Sphinx) -> None:
    """Make ours the HTML builder."""
    if "comments_config" not in app.config:  # Jupyter Book sets it, for an extension we leave out
        app.add_config_value("comments_config", {}, "")
    app.add_builder(BookBuilder, override=True)
    app.add_html_theme("bookpress", str(THEME))
    app.add_role("reading", reading_links.ReadingRole())
    app.add_post_transform(reading_links.ResolveReadings)
    app.connect("config-inited", _configure, priority=EARLY)
    app.connect("builder-inited", _take_over, priority=LATE)


def _configure(app: Sphinx, config: Config) -> None:
    config.html_theme, config.html_theme_options = "bookpress", {}
    config.html_copy_source = config.html_use_index = config.html_domain_indices = False
    config.html_scaled_image_link = False


def _take_over(app: Sphinx) -> None:
    if not isinstance(app.builder, BookBuilder):
        logger.warning("this book builds only as html, which includes its PDFs")
    internals.drop_myst_theming(app)
