slug: supplier-check
display_name: Supplier check
description: Holds invoices above their supplier's credit limit.
identity: {publisher: Example Publisher, homepage: "https://publisher.example"}
display: {icon: truck, category: Finance}

requires:
  - {slot: suppliers, kind: reference_table, description: "One row a supplier, with id and credit_limit."}
required_grants: [apps:read]
subscriptions: [app.run.completed, app.install.suspended, app.install.resumed]
subscriptions_endpoint: http://127.0.0.1:9100/events
surface: {embed: link, url: "http://127.0.0.1:9100/", scopes: [apps:read]}
allowed_origins: ["http://127.0.0.1:9100"]

contract:
  reads:
    - {name: suppliers, kind: reference_table, ref: suppliers, key: id, fields: {id: text, credit_limit: number}}
  acts:
    - {name: pay, outcome: passed}
logic:
  cards:
    - id: within-credit
      sentence: Hold any invoice above its supplier's credit limit.
      require: input.amount <= suppliers[input.supplier].credit_limit
