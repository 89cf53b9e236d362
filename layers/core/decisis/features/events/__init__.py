"""Events: their payloads, the outbox that holds them, and the relay that hands all waiting work on."""
