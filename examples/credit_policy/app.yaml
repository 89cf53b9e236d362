slug: credit-policy
display_name: Credit policy
description: Scores loan applications, and approves, refers or declines them.
contract:
  reads:
    - name: applications
      kind: input
      fields: {id: text, amount: number, income: number, debt: number, years_employed: number, late_payments: number, housing: text}
  acts:
    - {name: pay-out, decision: approve}
logic:
  subjects: {from: applications, group_by: id}
  params: {approve_from: 70, refer_from: 45}
  let:
    score: employment_points + debt_points + history_points
  tables:
    employment_points:
      inputs: [{name: years, value: row.years_employed}]
      outputs: [points]
      rows:
        - ["< 1",    5]
        - ["[1..5)", 15]
        - [">= 5",   25]
    debt_points:
      inputs:
        - {name: debt to income, value: row.debt / row.income}
        - {name: housing, value: row.housing, values: [owns, rents]}
      outputs: [points]
      rows:
        - ["<= 0.2",     "-",       35]
        - ["(0.2..0.4]", "'owns'",  25]
        - ["(0.2..0.4]", "'rents'", 15]
        - ["> 0.4",      "-",       0]
    history_points:
      inputs: [{name: late payments, value: row.late_payments}]
      outputs: [points]
      rows:
        - ["< 1",    40]
        - ["[1..3)", 20]
        - [">= 3",   0]
    offer:
      hit: first
      inputs: [{name: score, value: score}, {name: amount, value: row.amount}]
      outputs: [decision, rate]
      rows:
        - [">= 90",                  "<= 30000", "'approve'", 0.059]
        - [">= params.approve_from", "<= 15000", "'approve'", 0.089]
        - [">= params.refer_from",   "-",        "'refer'",   null]
        - ["-",                      "-",        "'decline'", null]
  cards:
    - {id: employment, sentence: The job is a year old., require: employment_points > 5, on_fail: warn, code: NEW_JOB}
    - {id: debt, sentence: Debt is at most 40% of income., require: debt_points > 0, on_fail: warn, code: HIGH_DEBT}
    - {id: history, sentence: Few payments were late., require: history_points > 0, on_fail: warn, code: LATE_PAYMENTS}
  decision: offer.decision
  outputs: {score: score, rate: offer.rate}
