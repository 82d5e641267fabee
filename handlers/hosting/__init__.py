"""Running as a service: the wiring, Lambda's webhooks, warm-ups and outages."""
