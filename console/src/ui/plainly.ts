// The server words its messages for programmers too. This names the console's forms in place of keys and flags.

const REWORDED: [RegExp, string][] = [
  [/^(?:logic|contract|thresholds|gate|triggers|output_contract|input_contract)\b[\w.[\]]*: /, ""],
  [/^card '.*?', (?=line \d)/, ""],
  [/^(row [\d,]+ under '.*?', )?line \d+, column \d+: /, "$1"],
  [/^Read '(.*?)':/, "Data “$1”:"],
  [/^(String should have at least 1 character|Field required)$/, "Fill this in."],
  [/^should be a valid integer$/, "Write a whole number."],
  [/^String should match pattern '\^https.*/, "Write an address that starts with https://."],
  [/^should /, "This should "],
  [/\bthe let '/, "the named value '"],
  [/\bthe param '/, "the parameter '"],

  // Cards, outputs and keys
  [
    /is pending: it has no `require` and decides nothing/,
    "has no condition yet, so this draft cannot be published",
  ],
  [/(have no|has a) `require`/, "$1 condition"],
  [/No model is set\. Write `require` by hand.*/, "No model is set up, so choose the condition yourself."],
  [/is not declared in params/, "is no parameter"],
  [/is not declared in /, "is no field of "],
  [/is not in logic\.outputs/, "is no output"],
  [/is not in contract\.reads/, "is not among the app's data"],
  [/^param: logic\.params has no /, "There is no parameter "],
  [/is set by logic\.decisions and the cards/, "is set under Decisions and by the cards"],
  [/Elsewhere that key is logic\.decision/, "Elsewhere that name means the app's own decision"],
  [
    /^output_contract forbids logic\.decisions\.passed/,
    "What the outputs must fit forbids the decision for Passed",
  ],
  [/where logic\.decision is unknown/, "where the decision cannot be worked out"],
  [/^logic\.key is blank/, "What the decision is known by is blank"],
  [/before logic\.key have no key/, "before it was known by a key have none"],
  [/without logic\.key/, "without a key to know them by"],
  [/an app with logic\.subjects/, "an app that decides rows"],
  [/This app's content says `overrides: none`/, "This app allows no overrides"],
  [/Set gate\.days/, "Set the days of history under Safeguards"],
  [/The verdict diff shows/, "Impact shows"],
  [/pins no `version`/, "names no version"],

  // Files and fields
  [
    /the file is not UTF-8 and was read as Windows-1252, in which it has/,
    "the file's letters were taken to be Western European, as in",
  ],
  [
    /name its code page with .* --encoding/,
    "choose its alphabet: under Edit, Data, or as you upload a table",
  ],
  [
    /Remove it\. If it is data, send the rows as JSON\./,
    "Delete it in your spreadsheet, and choose the file again.",
  ],
  [/ Declare its field as \{.*/, " Choose its format under Data."],
  [/Declare it in `fields`/, "Give it a field under Data"],
  [/Declare the types of the compared columns in `fields`/, "Give the compared columns a type under Data"],
  [/declare the field's type in `fields`/, "give the field a type under Data"],
  [
    /'declared' keeps the columns in `fields`, and this read has none/,
    "No column has a field, so a run would store none",
  ],
  [/which input_contract requires/, "which the input must have"],
  [/give its field a `format` or `decimal`/, "choose its format under Data"],
  [/Name one with the option `column`/, "Choose one as the field's column under Data"],
  [/Use `index` where keys may repeat/, "Under Data, choose to look up several rows"],
  [/([Gg])ive `key` or `index` to a read/, "$1ive a column to look up by to data"],
  [/Mark its fields with `personal: true`/, "Mark its fields as personal"],
  [/Name the personal columns of this version in `personal`/, "Tick the personal columns of this version"],
  [/was uploaded without `personal`/, "was uploaded without that mark"],

  // Imports
  [/Name the decimal mark with --decimal or `decimal`/, "Choose how its numbers are written"],
  [/ See --hit or `hit`\./, ""],
  [/--outputs( or `outputs`)?/, "“Columns that hold results”"],
  [/--matrix( or `matrix`)?/, "“It is a matrix”"],
  [/(Write|function|method) `(\w+)`/, "$1 “$2”"],
];

export function plainly(message: string): string {
  const text = REWORDED.reduce((text, [pattern, plain]) => text.replace(pattern, plain), message);
  return text.replace(/^(?=(the|unknown|unexpected|a|give|only) )./, (first) => first.toUpperCase());
}
