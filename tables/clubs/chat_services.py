"""Discord and Slack: which addresses are their webhooks, and how a message is written for each."""

import re
from collections.abc import Callable
from typing import Any

from django.utils.translation import gettext as _

from engine.errors import Malformed
from tables.models import ClubWebhook

Service = ClubWebhook.Service

DISCORD_LENGTH = 2_000  # The limit of a message's content.
SLACK_LENGTH = 3_000  # The limit of a section's text.
DISCORD_SUPPRESS_EMBEDS = 1 << 2

# The patterns leave no room for a port, a user name, or anything else that two URL parsers could read differently.
_ADDRESSES = {
    Service.DISCORD: re.compile(
        r"https://(ptb\.|canary\.)?discord(app)?\.com/api(/v\d\d?)?/webhooks/\d{1,20}/[\w-]{1,150}"
        r"(\?thread_id=\d{1,20})?",
        re.ASCII,
    ),
    Service.SLACK: re.compile(r"https://hooks\.slack\.com/services/T\w{1,30}/B\w{1,30}/\w{1,100}", re.ASCII),
}
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")


def service_of(address: str) -> str:
    """Raises `Malformed` for any other address. The error never repeats the address."""
    for service, pattern in _ADDRESSES.items():
        if pattern.fullmatch(address):
            return service
    message = _(
        "That is not a webhook of Discord or Slack. Its address starts with https://discord.com/api/webhooks/ or "
        "https://hooks.slack.com/services/."
    )
    raise Malformed("bad_webhook", message)


def payload_for(service: str, text: str, link: str) -> dict[str, Any]:
    """All of `text` is shown as it is written. `link` is the site's own, and may be empty."""
    if service == Service.DISCORD:
        ending = f"\n<{link}>" if link else ""
        content = _fitted(text, _for_discord, DISCORD_LENGTH - _length(ending)) + ending
        return {"content": content, "allowed_mentions": {"parse": []}, "flags": DISCORD_SUPPRESS_EMBEDS}
    sections = [{"type": "plain_text", "text": _fitted(text, _for_slack, SLACK_LENGTH), "emoji": False}]
    if link:
        sections.append({"type": "mrkdwn", "text": f"<{link}>"})
    return {
        "text": _fitted(text.partition("\n")[0], _for_slack, SLACK_LENGTH),  # Notifications show this line.
        "blocks": [{"type": "section", "text": section} for section in sections],
        "mrkdwn": False,
        "unfurl_links": False,
    }


def _for_discord(line: str) -> str:
    """A backslash makes any punctuation mark plain, which rules out markup, links and emoji codes."""
    return _PUNCTUATION.sub(r"\\\g<0>", _without_mentions(line))


def _for_slack(line: str) -> str:
    return _without_mentions(line).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _without_mentions(line: str) -> str:
    return line.replace("@", "@\N{ZERO WIDTH SPACE}")


def _fitted(text: str, escape: Callable[[str], str], longest: int) -> str:
    """Drops whole lines from the end, because a cut inside a line could split an escape or an amount."""
    lines = [escape(line) for line in text.splitlines()]
    if _length(whole := "\n".join(lines)) <= longest:
        return whole
    kept, room = [], longest - 1
    for line in lines:
        room -= _length(line) + 1
        if room < 0:
            break
        kept.append(line)
    return "\n".join([*kept, "…"])


def _length(text: str) -> int:
    """Counts an emoji as two, as the strictest reading of the services' limits does."""
    return len(text.encode("utf-16-le")) // 2
