"""A strict Twilio: the REST API on one side, and people with phones on the other."""

from infra.twilio.standin.api import Call, MessagingService
from infra.twilio.standin.carrier import Text
from infra.twilio.standin.phones import sign
from infra.twilio.standin.webhook import Webhook

__all__ = ["Call", "MessagingService", "Text", "TwilioStandIn", "sign"]


class TwilioStandIn(Webhook):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""
