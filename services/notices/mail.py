"""Sends one e-mail. Apprise's plugin only holds the settings: its own sending takes no password
outside ASCII, and does not say why a server refused."""

import smtplib
import ssl
from base64 import b64encode
from contextlib import closing, suppress
from datetime import datetime
from email.message import EmailMessage
from email.utils import format_datetime, formataddr, make_msgid
from typing import Any

from domain.kernel.causes import Cause, because
from services.notices.replies import refusal


def send_mail(
    plugin: Any, url: str, title: str, body: str, now: datetime, patience: float
) -> Cause | None:
    """Returns why it failed. It blocks."""
    sender, recipient = plugin.from_addr[1], plugin.targets[0][1]
    message = EmailMessage()
    message["From"] = formataddr((plugin.from_addr[0] or "Shiguan", sender))
    message["To"] = formataddr(plugin.targets[0])
    message["Subject"] = title
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain=sender.rpartition("@")[2])
    message.set_content(body, cte="base64")
    try:
        with closing(_connect(plugin, patience)) as server:
            if plugin.secure_mode == "starttls":
                server.starttls(context=ssl.create_default_context())
            if plugin.user and plugin.password:
                _log_in(server, plugin.user, plugin.password)
            server.send_message(message, sender, [recipient])
            with suppress(OSError):
                server.quit()
    except smtplib.SMTPRecipientsRefused as error:
        code, reason = error.recipients[recipient]
    except smtplib.SMTPResponseException as error:
        code, reason = error.smtp_code, error.smtp_error  # type: ignore[assignment]
    except smtplib.SMTPNotSupportedError:
        return because("mail_unsupported")
    except ssl.SSLError:
        return because("mail_tls_failed")
    except OSError:
        return because("receiver_unreachable")
    else:
        return None
    text = reason.decode(errors="replace") if isinstance(reason, bytes) else reason
    return refusal(code, text, url, plugin.password or "")


def _connect(plugin: Any, patience: float) -> smtplib.SMTP:
    host, port = plugin.smtp_host.strip("[]"), plugin.port
    if plugin.secure_mode == "ssl":
        return smtplib.SMTP_SSL(host, port, timeout=patience, context=ssl.create_default_context())
    return smtplib.SMTP(host, port, timeout=patience)


def _log_in(server: smtplib.SMTP, user: str, password: str) -> None:
    if (user + password).isascii():
        server.login(user, password)
        return
    # RFC 4616 has UTF-8 here, which smtplib cannot send.
    server.ehlo_or_helo_if_needed()
    credentials = b64encode(f"\0{user}\0{password}".encode()).decode()
    code, reason = server.docmd("AUTH", f"PLAIN {credentials}")
    if code != 235:
        raise smtplib.SMTPAuthenticationError(code, reason)
