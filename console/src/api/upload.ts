import { api, reach } from "./client";

const MOST_MEGABYTES = 200;

/** Stores a file for a day, and gives the `upload_id` that routes take in its place. */
export async function upload(file: File): Promise<string> {
  if (file.size > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`${file.name} is larger than the limit of ${MOST_MEGABYTES} MB.`);
  }
  const { upload_id, url } = await api.post("/v1/uploads", {});
  // A slice has no media type, which the signed address does not cover.
  const answer = await reach(url, { method: "PUT", body: file.slice() });
  if (!answer.ok)
    throw new Error(`The upload of ${file.name} was answered with ${answer.status}. Try again.`);
  return upload_id;
}
