"""What a host should know before strangers find the bot: who may play, and what texts could cost."""

from infra.config import ANYONE, Config, TwilioConfig
from infra.twilio.meter import STRANGERS, share_of

OUTBOUND_PRICE, INBOUND_PRICE = 0.0123, 0.0083  # dollars a segment in the US, with the carrier's fee


def exposure(config: Config) -> list[str]:
    """Whole sentences, which hold no phone number."""
    notes = []
    if config.telegram and not config.is_restricted:
        notes.append("The bot is open to everyone who finds it on Telegram. ALLOWED_CHATS keeps it to your groups.")
    if config.twilio:
        notes += [*_locked_out(config, config.twilio), _cost(config, config.twilio)]
    return notes


def _locked_out(config: Config, twilio: TwilioConfig) -> list[str]:
    notes, numbers = [], [host for host in config.sms_hosts if host.startswith("+")]
    if not (numbers or ANYONE in config.sms_hosts or (config.telegram and config.sms_hosts)):
        ids = ", your Telegram id or your group's, which /invite tells you" if config.telegram else ""
        notes.append(
            "Nobody can start a game by SMS or invite a phone. Set SMS_HOSTS to your phone's number with its + and "
            f"country code{ids}. Put commas between several. SMS_HOSTS={ANYONE} opens it to all."
        )
    if not all(number.startswith(twilio.countries) for number in numbers):
        notes.append("A listed number gets no answer, since SMS_COUNTRY_CODES lacks its country.")
    if any(code.startswith("+44") for code in twilio.countries) and not twilio.number.startswith("+44"):
        notes.append("SMS_COUNTRY_CODES has the UK, whose carriers block foreign numbers. Use a UK TWILIO_NUMBER.")
    return notes


def _cost(config: Config, twilio: TwilioConfig) -> str:
    daily, is_open = twilio.daily_cap * OUTBOUND_PRICE, ANYONE in config.sms_hosts
    strangers = share_of(twilio.daily_cap, STRANGERS) * OUTBOUND_PRICE
    return (
        f"{'SMS_HOSTS lets anyone play, so strangers' if is_open else 'Your players'}' texts could cost up to "
        f"${daily:,.2f} a day, or ${30 * daily:,.0f} a month, at US prices: SMS_DAILY_CAP allows "
        f"{twilio.daily_cap:,} segments a day. "
        + ("" if is_open else f"Answering strangers' wrong codes takes at most ${strangers:,.2f} a day of that. ")
        + f"Each segment that anyone sends to the bot adds ${INBOUND_PRICE}, with no cap."
    )
