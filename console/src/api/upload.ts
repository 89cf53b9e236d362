import { api } from "./client";

const MOST_MEGABYTES = 200;

/** Stores a file for a day, and gives the `upload_id` that routes take in its place. */
export async function upload(file: File, onProgress?: (share: number) => void): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.`);
  }
  const { upload_id, url } = await api.post("/v1/uploads", {});
  // Only XMLHttpRequest tells how much of a body has left.
  const request = new XMLHttpRequest();
  await new Promise((resolve) => {
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onloadend = resolve;
    request.open("PUT", url);
    // A slice has no media type, which the signed address does not cover.
    request.send(file.slice());
  });
  if (request.status < 200 || request.status > 299)
    throw new Error(`${file.name} could not be uploaded. Try again.`);
  return upload_id;
}

/** The code page that the server took a file to be in, if it had to. */
export const assumedEncoding = (warnings?: readonly string[] | null): string | undefined =>
  warnings?.some((text) => text.includes("read as Windows-1252")) ? "windows-1252" : undefined;
