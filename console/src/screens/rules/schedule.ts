// The schedules that need no knowledge of cron.

export const DAYS = {
  "* * *": "Every day",
  "* * 1-5": "Monday to Friday",
  "* * 1": "Every Monday",
  "1 * *": "On the first of each month",
};

export type Days = keyof typeof DAYS;

export function plainSchedule(cron: string): { days: Days; time: string } | undefined {
  const [, minute = "", hour = "", days = ""] = /^(\d\d?) (\d\d?) (.+)$/.exec(cron) ?? [];
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  return Object.hasOwn(DAYS, days) ? { days: days as Days, time } : undefined;
}

export function cronOf(days: Days, time: string): string {
  const [hour, minute] = time.split(":").map(Number);
  return `${minute} ${hour} ${days}`;
}

export function scheduleInWords({ cron, timezone = "UTC" }: { cron: string; timezone?: string }): string {
  const plain = plainSchedule(cron);
  return `${plain ? `${DAYS[plain.days]} at ${plain.time}` : `On the schedule ${cron}`} (${timezone})`;
}
