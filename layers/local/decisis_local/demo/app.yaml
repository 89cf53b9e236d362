slug: invoice-approval
display_name: Invoice approval
description: Pays supplier invoices that are small, complete and at the agreed price.
contract:
  reads:
    - name: lines
      kind: input
      fields: {invoice: text, supplier: text, item: text, quantity: number, unit_price: number, order_no: text}
    - name: prices
      kind: reference_table
      ref: agreed-prices
      key: item
      fields: {item: text, price: number}
  acts:
    - {name: pay, outcome: passed}
logic:
  subjects: {from: lines, group_by: invoice}
  params: {limit: 1000, tolerance: 0.02}
  let:
    total: sum(rows.map(r, r.quantity * r.unit_price))
  cards:
    - id: invoice-limit
      sentence: Hold any invoice above the limit.
      require: total <= params.limit
    - id: agreed-price
      sentence: No line may cost more than the agreed price plus the tolerance.
      require: rows.all(r, r.unit_price <= prices[r.item].price * (1 + params.tolerance))
    - id: has-order
      sentence: Ask a person about any invoice without an order number.
      require: has(row.order_no)
      on_fail: review
  outputs: {total: total, supplier: row.supplier}
