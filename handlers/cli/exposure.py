"""What a host should know before strangers find the bot: who may play, and what their texts could cost."""

from infra.config import Config, TwilioConfig

OUTBOUND_PRICE, INBOUND_PRICE = 0.0123, 0.0083  # dollars a segment in the US, with the carrier's fee


def exposure(config: Config) -> list[str]:
    """Whole sentences, which hold no phone number."""
    notes = []
    if (config.telegram or config.twilio) and not config.is_restricted:
        notes.append("The bot is open to everyone who finds it. ALLOWED_CHATS keeps it to your groups and phones.")
    if config.twilio:
        notes += [*_locked_out(config, config.twilio), _cost(config, config.twilio)]
    return notes


def _locked_out(config: Config, twilio: TwilioConfig) -> list[str]:
    if config.is_restricted and not (config.telegram or config.allowed_numbers):
        return ["Nobody can start a game: add your phone's number to ALLOWED_CHATS, with its + and country code."]
    if not all(number.startswith(twilio.countries) for number in config.allowed_numbers):
        return ["A number in ALLOWED_CHATS gets no answer, since SMS_COUNTRY_CODES lacks its country."]
    return []


def _cost(config: Config, twilio: TwilioConfig) -> str:
    cause = "Strangers can't start a game, but answering their texts" if config.is_restricted else "Strangers' texts"
    daily = twilio.daily_cap * OUTBOUND_PRICE
    return (
        f"{cause} could cost up to ${daily:,.2f} a day, or ${30 * daily:,.0f} a month, at US prices: SMS_DAILY_CAP "
        f"allows {twilio.daily_cap:,} segments a day. Each segment that they send adds ${INBOUND_PRICE}, with no cap."
    )
