// Small apps to start from. Each brings inputs for a first dry run, so that its cards show counts at once.

import type { JsonObject } from "../../api/json";

export interface Template {
  name: string;
  about: string;
  content: JsonObject;
  inputs: JsonObject[];
}

const rows = (columns: string[], ...cells: (string | number)[][]) =>
  cells.map((row) => Object.fromEntries(row.map((cell, at) => [columns[at], cell])));

export const TEMPLATES: Record<string, Template> = {
  invoices: {
    name: "Invoice approval",
    about: "Decides each invoice in a file of lines. Large ones need an approval.",
    content: {
      contract: {
        reads: [
          {
            name: "lines",
            kind: "input",
            fields: { invoice: "text", supplier: "text", order: "text", quantity: "number", price: "number" },
          },
        ],
        acts: [{ name: "pay", outcome: "passed" }],
      },
      logic: {
        subjects: { from: "lines", group_by: "invoice" },
        params: { limit: 1000 },
        let: { total: "sum(rows.map(r, r.quantity * r.price))" },
        cards: [
          { id: "ordered", sentence: "Every line names an order.", require: "rows.all(r, has(r.order))" },
          {
            id: "within-limit",
            sentence: "An invoice above the limit needs an approval.",
            require: "total <= params.limit",
            on_fail: "review",
            review: { kind: "approval" },
          },
        ],
        outputs: { total: "total" },
      },
    },
    inputs: [
      {
        lines: rows(
          ["invoice", "supplier", "order", "quantity", "price"],
          ["1001", "Alder", "PO-17", 10, 24],
          ["1001", "Alder", "PO-17", 2, 130],
          ["1002", "Birch", "PO-18", 40, 55],
          ["1003", "Cedar", "", 1, 90],
          ["1004", "Alder", "PO-21", 6, 75],
        ),
      },
    ],
  },
  expenses: {
    name: "Expense claims",
    about: "Decides each claim in a file of receipts, by its total and its meals.",
    content: {
      contract: {
        reads: [
          { name: "receipts", kind: "input", fields: { claim: "text", category: "text", amount: "number" } },
        ],
        acts: [{ name: "reimburse", outcome: "passed" }],
      },
      logic: {
        subjects: { from: "receipts", group_by: "claim" },
        params: { limit: 500, meal: 40 },
        let: { total: "sum(rows.map(r, r.amount))" },
        cards: [
          {
            id: "within-limit",
            sentence: "A claim stays within the limit.",
            require: "total <= params.limit",
          },
          {
            id: "meals",
            sentence: "A manager looks at expensive meals.",
            require: "!rows.exists(r, r.category == 'meal' && r.amount > params.meal)",
            on_fail: "review",
          },
        ],
        outputs: { total: "total" },
      },
    },
    inputs: [
      {
        receipts: rows(
          ["claim", "category", "amount"],
          ["C-1", "travel", 180],
          ["C-1", "meal", 25],
          ["C-2", "meal", 85],
          ["C-3", "hotel", 640],
          ["C-4", "travel", 42],
        ),
      },
    ],
  },
  refunds: {
    name: "Refund requests",
    about: "Decides one request at a time, from a form or a program.",
    content: {
      input_contract: {
        type: "object",
        required: ["order", "amount", "days_since_delivery"],
        properties: {
          order: { type: "string" },
          amount: { type: "number" },
          days_since_delivery: { type: "integer" },
        },
      },
      contract: { acts: [{ name: "refund", outcome: "passed" }] },
      logic: {
        key: "input.order",
        params: { limit: 200, days: 30 },
        cards: [
          {
            id: "in-time",
            sentence: "The request comes in time.",
            require: "input.days_since_delivery <= params.days",
          },
          {
            id: "small",
            sentence: "A person looks at large refunds.",
            require: "input.amount <= params.limit",
            on_fail: "review",
          },
        ],
        outputs: { amount: "input.amount" },
      },
    },
    inputs: rows(
      ["order", "amount", "days_since_delivery"],
      ["A-1", 60, 4],
      ["A-2", 450, 12],
      ["A-3", 35, 48],
    ),
  },
  empty: { name: "Empty app", about: "Starts with no data and no cards.", content: {}, inputs: [] },
};
