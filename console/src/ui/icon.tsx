const RING = "M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5";

const STROKES = {
  apps: "M2.5 2.5h4.3v4.3H2.5zM9.2 2.5h4.3v4.3H9.2zM2.5 9.2h4.3v4.3H2.5zM9.2 9.2h4.3v4.3H9.2z",
  inbox: "M2 9l1.8-6h8.4L14 9v4H2zM2 9h3.5l.8 1.6h3.4l.8-1.6H14",
  settings: "M2 4.5h6M11.5 4.5H14M2 11.5h2.5M8 11.5h6M8 2.8h3.5v3.4H8zM4.5 9.8H8v3.4H4.5z",
  pin: "M5.5 2h5M6.3 2v4.5L4 9.5h8L9.7 6.5V2M8 9.5V14",
  theme: `${RING}M8 2v12M8 5.5l3-2.5M8 9l5-4M8 12.5l6-4.5`,
  leave: "M6.5 2.5H3v11h3.5M10.5 5l3 3-3 3M13.5 8h-7",
  check: "M3.2 8.5l3.2 3.2 6.4-7.2",
  cross: "M4 4l8 8M12 4l-8 8",
  question: "M5.3 5.6a2.75 2.75 0 1 1 4.2 2.4C8.6 8.6 8 9 8 10M8 12.9v.1",
  dash: "M5 8h6",
  clock: `${RING}M8 4.5V8l2.3 1.5`,
  alert: `${RING}M8 4.8v3.7M8 11v.1`,
  info: `${RING}M8 7.5v3.7M8 4.9V5`,
  plus: "M8 3v10M3 8h10",
  arrow: "M3 8h10M9.5 4.5L13 8l-3.5 3.5",
  back: "M10 3.5L5.5 8l4.5 4.5",
  up: "M3.5 10L8 5.5l4.5 4.5",
  down: "M3.5 6L8 10.5 12.5 6",
  trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
  upload: "M8 10.5v-8M4.8 5.5L8 2.5l3.2 3M2.5 10.5v3h11v-3",
  download: "M8 2.5v8M4.8 7.5L8 10.5l3.2-3M2.5 10.5v3h11v-3",
  power: "M8 2v6M4.6 4.2a5.3 5.3 0 1 0 6.8 0",
  edit: "M2.5 13.5l.7-3.2 7.6-7.6 2.5 2.5-7.6 7.6z",
  data: "M2.5 3h11v10h-11zM2.5 6.5h11M2.5 9.8h11M6.3 3v10",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9M10.3 10.3l3.2 3.2",
  copy: "M5.5 5.5h8v8h-8zM10.5 5.5v-3h-8v8h3",
  play: "M4.5 2.8v10.4L13 8z",
};

export type IconName = keyof typeof STROKES;

export const Icon = ({ name }: { name: IconName }) => (
  <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
    <path d={STROKES[name]} />
  </svg>
);
