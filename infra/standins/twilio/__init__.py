"""A strict Twilio: the REST API on one side, and people with phones on the other."""

from infra.standins.twilio.api import Api, Call
from infra.standins.twilio.carrier import Text
from infra.standins.twilio.phones import Phones, sign

__all__ = ["Call", "Text", "TwilioStandIn", "sign"]


class TwilioStandIn(Phones, Api):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""
