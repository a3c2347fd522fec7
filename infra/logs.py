"""Structured logs on standard error. Write them with `structlog.get_logger()`.

Log ids, never events or views: a running match's hands and roles are secret from the operator's
log reader too. As a second line of defence, values that look like credentials are blanked here.
"""

import logging
import re
import sys

import structlog
from structlog.typing import EventDict, Processor

from infra.settings import Settings

_HIDDEN = "[hidden]"
_SECRET_KEY = re.compile(r"password|token|secret|seed|invite|cookie|authorization", re.IGNORECASE)
_SECRET_IN_TEXT = re.compile(
    r"(?<=://)[^/\s]+(?=@)|(?<=Bearer )\S+|(?<=password=)\S+|(?<=token=)\S+|(?<=invite=)\S+"
)
# These log each request, job, step or retry, and some of them the addresses of players' notices.
_CHATTY = ("apprise", "arq", "fontTools", "httpcore", "httpx", "psycopg.pool", "urllib3", "uvicorn")


def configure_logs(settings: Settings) -> None:
    as_text = settings.log_format == "text" or (
        settings.log_format == "auto" and sys.stderr.isatty()
    )
    annotate: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        hide_secrets,
    ]
    render: Processor = (
        structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty())
        if as_text
        else structlog.processors.JSONRenderer()
    )
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    structlog.configure(
        processors=[*annotate, structlog.stdlib.ProcessorFormatter.wrap_for_formatter],
        logger_factory=structlog.stdlib.LoggerFactory(),
        wrapper_class=structlog.make_filtering_bound_logger(level),
    )
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=annotate)
    )
    logging.basicConfig(handlers=[handler], level=level, force=True)
    for name in _CHATTY:
        logging.getLogger(name).setLevel(logging.ERROR)


def hide_secrets(_logger: object, _method: str, entry: EventDict) -> EventDict:
    for key, value in entry.items():
        if _SECRET_KEY.search(key):
            entry[key] = _HIDDEN
        elif isinstance(value, str | BaseException):
            entry[key] = _SECRET_IN_TEXT.sub(_HIDDEN, str(value))
    return entry
