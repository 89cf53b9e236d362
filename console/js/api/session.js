export * from "../../src/api/session";
