slug: freight-audit
display_name: Freight audit
description: Checks each week's freight invoices against the contracted rates.
contract:
  reads:
    - name: loads
      kind: data_product
      ref: weekly-loads
      index: [load_id]
      fields:
        {invoice: text, load_id: text, carrier: text, carrier_name: text, lane: text, shipped_on: date, billed: number}
    - name: rates
      kind: reference_table
      ref: rates
      index: [carrier, lane]
      fields: {carrier: text, lane: text, valid_from: date, valid_to: date, rate: number}
    - name: carriers
      kind: reference_table
      ref: carriers
      key: code
      fields: {code: text, name: text}
    # The app's own standing decisions, found by their load_id output.
    - {name: audited, kind: app, ref: freight-audit, index: [load_id]}
  acts:
    - {name: pay, outcome: passed}
triggers: {data_product: true}
logic:
  subjects: {from: loads, group_by: invoice}
  params: {tolerance: 0.02}
  let:
    valid: rates[row.carrier][row.lane].filter(r, r.valid_from <= row.shipped_on && row.shipped_on <= r.valid_to)
  cards:
    - id: one-valid-rate
      sentence: Ask a person unless exactly one rate covers the carrier, the lane and the day.
      require: size(valid) == 1
      on_fail: review
    - id: within-tolerance
      sentence: The amount billed is at most 2% off the rate.
      when: size(valid) == 1
      require: abs(row.billed - valid[0].rate) <= valid[0].rate * params.tolerance
      code: RATE_MISMATCH
    - id: carrier-name
      sentence: The name on the invoice is the carrier's.
      require: similar(row.carrier_name, carriers[row.carrier].name, 0.9)
    - id: billed-once-this-week
      sentence: No other line of this week bills the same load.
      require: size(loads[row.load_id]) == 1
      code: DUPLICATE
    - id: not-paid-before
      sentence: No other invoice was paid for the same load.
      require: "!audited[row.load_id].exists(a, a.subject_key != subject_key && 'pay' in a.acted)"
      code: DUPLICATE
  outputs: {load_id: row.load_id, billed: row.billed}
