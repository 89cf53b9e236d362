import type { Schema } from "../../api/client";

export type Erasure = Schema<"ErasureView">;

export const isWorking = ({ status }: Erasure): boolean => status === "queued" || status === "running";
