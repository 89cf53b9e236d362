// The words for content's fixed values.

export const ON_FAIL = { fail: "Fail the subject", review: "Ask a person", warn: "Only warn" };

export const REVIEW_KINDS = {
  resolution: "A decision",
  approval: "An approval, by a second person",
  judgment: "A judgment",
  data_request: "Missing data",
};

export const READ_KINDS = {
  input: "Rows that come with each run",
  reference_table: "Reference table",
  data_product: "Data product",
  database: "Database",
  app: "Another app's decisions",
};

export const FIELD_TYPES = {
  text: "Text",
  number: "Number",
  boolean: "Yes or no",
  date: "Date",
  timestamp: "Date and time",
  list: "List",
  object: "Object",
};

export const HIT_POLICIES = {
  unique: "Exactly one row matches",
  first: "The first row that matches wins",
  any: "Rows that match must agree",
  priority: "The result that is listed first wins",
  collect: "All rows that match count",
  output_order: "All rows that match count, in the order of their results",
};

export const MODES = {
  rules: "The cards decide",
  assisted: "The cards decide, and reviews get a proposal",
  external: "Your own agent decides",
};

export const FALLBACKS = {
  hold: "A person is asked",
  none: "It is left undecided",
  rules: "The cards decide",
};

export const optionsOf = <Key extends string>(words: Record<Key, string>) =>
  Object.entries(words) as [Key, string][];
