slug: expense-claims
display_name: Expense claims
description: Decides which travel claims are repaid without anyone looking at them.
mode: rules
contract:
  reads:
    - name: receipts
      kind: input
      fields: {claim: text, category: text, amount: number, receipt_no: text}
  acts:
    - {name: repay, outcome: passed}
logic:
  subjects: {from: receipts, group_by: claim}
  params: {limit: 400, meal_cap: 45}
  let:
    total: sum(rows.map(r, r.amount))
  cards:
    - id: claim-limit
      sentence: Hold any claim above the limit.
      require: total <= params.limit
    - id: meal-cap
      sentence: No meal may cost more than the cap.
      when: rows.exists(r, r.category == 'meal')
      require: rows.all(r, r.category != 'meal' || r.amount <= params.meal_cap)
    - id: receipts-attached
      sentence: Ask a person about any line without a receipt.
      require: rows.all(r, has(r.receipt_no))
      on_fail: review
  outputs: {total: total}
# Add max_flipped_share: 0.02 to refuse a draft that flips more of the last 90 days than that.
gate: {days: 90}
