"""A strict Twilio: the REST API on one side, and people with phones on the other."""

from infra.twilio.standin.api import Api, Call
from infra.twilio.standin.carrier import Text
from infra.twilio.standin.phones import Phones, sign

__all__ = ["Call", "Text", "TwilioStandIn", "sign"]


class TwilioStandIn(Phones, Api):
    """Thread-safe and deterministic. It is a `Transport`, so it needs no socket."""
