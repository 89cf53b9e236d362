import { parse } from "./json";

export const utf8 = (text: string) => new TextEncoder().encode(text);

export const sha256 = async (text: string) =>
  new Uint8Array(await crypto.subtle.digest("SHA-256", utf8(text)));

export const toHex = (bytes: Uint8Array): string =>
  [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const toBase64Url = (bytes: Uint8Array): string =>
  btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

export const fromBase64Url = (text: string) =>
  Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (letter) => letter.charCodeAt(0));

export const jwsPart = <T>(text: string): T => parse<T>(new TextDecoder().decode(fromBase64Url(text)));
