import { go, path, replaceAddress, withQuery } from "../../address.js";
import { get } from "../../api/client.js";
import { may } from "../../api/session.js";
import { button, segments, select } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { count, moment, words } from "../../ui/format.js";
import { pageHead, panel } from "../../ui/layout.js";
import { empty } from "../../ui/states.js";
import { reviewDetail } from "./detail.js";
import { keyLegend, listenForKeys } from "./keys.js";

const PAGE = 50;
const STATUSES = ["open", "assigned", "resolved", "expired", "cancelled"];

function filterBar(filter, apps) {
  const change = (more) => go(withQuery("#/reviews", { ...filter, ...more }));
  return h(
    "div.spread",
    segments(
      "Status",
      STATUSES.map((each) => [each, words(each)]),
      filter.status,
      (status) => change({ status }),
    ),
    select([["", "All apps"], ...apps.map((app) => [app.id, app.display_name])], {
      "aria-label": "App",
      value: filter.app_id,
      onchange: (event) => change({ app_id: event.target.value }),
    }),
  );
}

const nothingHere = (status) =>
  status === "open"
    ? empty("Nothing is waiting", "When an app cannot settle a subject, it asks here.")
    : empty(`No ${status} reviews`, "Choose another status or app.");

export async function inbox(id, query) {
  const filter = { status: query.status ?? "open", app_id: query.app_id };
  const fetchFrom = (offset) => get("/v1/reviews", { ...filter, limit: PAGE, offset });
  const [first, { apps }, linked] = await Promise.all([
    fetchFrom(0),
    get("/v1/apps"),
    id && get(path`/v1/reviews/${id}`),
  ]);
  const appOf = (review) => apps.find((app) => app.id === review.app_id);
  const [list, detail] = [h("div.panel.queue"), h("div.detail", { tabindex: -1 })];
  const panes = h("div.inbox", list, detail);
  let { reviews, total } = first;
  let current;

  const item = (review) =>
    h(
      "li",
      h(
        "button",
        { "aria-current": review.id === current?.id && "true", onclick: () => choose(review) },
        h(
          "span.spread",
          h("strong.clip", review.subject_key ?? words(review.kind)),
          h("span.hint", moment(review.created_at)),
        ),
        h("span.question", review.question),
        h("span.hint.clip", appOf(review)?.display_name, review.proposal && " · Has a proposal"),
      ),
    );

  function drawList() {
    const scrolled = list.scrollTop;
    fill(
      list,
      h("p.eyebrow", `${count(total)} ${filter.status}`),
      h("ul", { "aria-label": "Reviews" }, reviews.map(item)),
      reviews.length < total && h("div.pager", button("Show more", more)),
    );
    list.scrollTop = scrolled;
  }

  async function more() {
    const page = await fetchFrom(reviews.length);
    reviews = [
      ...reviews,
      ...page.reviews.filter((review) => !reviews.some((known) => known.id === review.id)),
    ];
    total = page.total;
    drawList();
  }

  function show(review) {
    current = review;
    drawList();
    if (!review) return fill(panes, panel({}, nothingHere(filter.status))).classList.add("cleared");
    fill(detail, reviewDetail(review, appOf(review), { settled: () => settled(review), back }));
  }

  function choose(review) {
    show(review);
    replaceAddress(withQuery(review ? path`#/reviews/${review.id}` : "#/reviews", filter));
    panes.classList.add("reading");
    detail.focus({ preventScroll: true });
    list.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
    scrollTo(0, 0);
  }

  function back() {
    panes.classList.remove("reading");
    list.querySelector("[aria-current]")?.focus();
  }

  /** The review has left this list: go on to the one that takes its place. */
  async function settled(review) {
    const index = reviews.findIndex((each) => each.id === review.id);
    if (index >= 0) [reviews, total] = [reviews.toSpliced(index, 1), total - 1];
    dispatchEvent(new Event("decisis:reviewed"));
    if (index >= reviews.length && reviews.length < total) await more();
    if (!panes.isConnected) return;
    if (current.id === review.id) choose(reviews[Math.max(index, 0)] ?? reviews.at(-1));
    else drawList();
  }

  async function step(by) {
    const index = reviews.findIndex((each) => each.id === current?.id) + by;
    if (index === reviews.length && reviews.length < total) await more();
    if (reviews[index]) choose(reviews[index]);
  }

  show(linked || reviews[0]);
  panes.classList.toggle("reading", Boolean(linked));
  listenForKeys(panes, step);
  return [
    pageHead({ title: "Reviews", actions: current && keyLegend(may("operate")) }),
    filterBar(filter, apps),
    panes,
  ];
}
