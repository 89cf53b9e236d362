slug: refunds
display_name: Refunds
description: An outside agent decides each refund. A person is asked when it cannot.
mode: external
contract:
  acts:
    - {name: refund, decision: approve}
external: {lease_seconds: 60, sla_seconds: 600}
fallback: hold
