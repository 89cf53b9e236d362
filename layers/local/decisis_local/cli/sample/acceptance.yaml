tolerance: 0
cases:
  - {subject_key: C-101, expected_outcome: passed, expected_auto: true}
  - {subject_key: C-103, expected_outcome: failed, note: The dinner is above the cap.}
  - {subject_key: C-105, expected_outcome: failed, note: The taxi has no receipt.}
  - {subject_key: C-106, expected_outcome: indeterminate, note: An unreadable amount is never repaid.}
  - {subject_key: C-107, expected_outcome: failed, note: The flight is above the limit.}
