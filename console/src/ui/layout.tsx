import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { count, part } from "./format";
import { Icon } from "./icon";
import { Boundary } from "./load";

type Absent = false | null | undefined | "" | 0;

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title ? `${title} · Decisis` : "Decisis";
  }, [title]);
}

export const Back = ({ href, label }: { href: string; label: string }) => (
  <a class="back" href={href}>
    <Icon name="back" />
    <span class="clip">{label}</span>
  </a>
);

interface PageHeadProps {
  title: string;
  back?: { href: string; label: string };
  beside?: ComponentChildren;
  about?: ComponentChildren;
  actions?: ComponentChildren;
}

export function PageHead({ title, back, beside, about, actions }: PageHeadProps) {
  useTitle(title);
  return (
    <header class="page-head">
      {back && <Back {...back} />}
      <div class="spread">
        <div>
          <div class="row">
            <h1>{title}</h1>
            <div class="row">{beside}</div>
          </div>
          {about && <p class="muted">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </div>
    </header>
  );
}

interface TabsProps {
  base: string;
  /** The first tab is shown if this names none that is offered. */
  current?: string;
  tabs: Record<string, { label: ComponentChildren; view: () => ComponentChildren } | Absent>;
}

export function Tabs({ base, current, tabs }: TabsProps) {
  const offered = Object.entries(tabs).flatMap(([name, tab]) => (tab ? [{ name, ...tab }] : []));
  const shown = offered.find(({ name }) => name === current) ?? offered[0];
  return (
    <>
      <nav class="tabs" aria-label="Pages">
        {offered.map((tab) => (
          <a key={tab.name} href={`${base}/${tab.name}`} aria-current={tab === shown ? "page" : undefined}>
            {tab.label}
          </a>
        ))}
      </nav>
      <Boundary key={shown?.name}>{shown?.view()}</Boundary>
    </>
  );
}

interface PanelProps {
  title?: string;
  about?: ComponentChildren;
  actions?: ComponentChildren;
  children?: ComponentChildren;
  class?: string;
}

export const Panel = ({ title, about, actions, children, class: extra }: PanelProps) => (
  <section class={extra ? `panel ${extra}` : "panel"} {...(title && { role: "group", "aria-label": title })}>
    {title && (
      <header class="spread">
        <div>
          <h2>{title}</h2>
          {about && <p class="muted">{about}</p>}
        </div>
        <div class="row">{actions}</div>
      </header>
    )}
    {children}
  </section>
);

export const Padded = ({ children }: { children: ComponentChildren }) => (
  <div class="padded stack">{children}</div>
);

export type Pairs = readonly (readonly [name: ComponentChildren, value: ComponentChildren] | Absent)[];

const terms = (pairs: Pairs) =>
  pairs.map(
    (pair, position) =>
      Boolean(pair) &&
      pair && (
        <div key={position}>
          <dt>{pair[0]}</dt>
          <dd>{pair[1]}</dd>
        </div>
      ),
  );

export const Facts = ({ pairs }: { pairs: Pairs }) => <dl class="facts">{terms(pairs)}</dl>;

export const Figures = ({ pairs }: { pairs: Pairs }) => <dl class="figures">{terms(pairs)}</dl>;

interface OutcomeBarProps {
  passed: number;
  failed: number;
  indeterminate?: number;
  all?: number;
}

export function OutcomeBar({ passed, failed, indeterminate = 0, all }: OutcomeBarProps) {
  const parts = [
    { tone: "good", some: passed, word: "passed" },
    { tone: "unsure", some: indeterminate, word: "indeterminate" },
    { tone: "bad", some: failed, word: "failed" },
  ].filter(({ some }) => some > 0);
  const label = parts.map(({ some, word }) => `${count(some)} ${word}`).join(", ") || "None";
  return (
    <div class="bar" role="img" aria-label={label} title={label}>
      {parts.map(({ tone, some }) => (
        <i key={tone} class={tone} style={part(some, all ?? passed + failed + indeterminate)} />
      ))}
    </div>
  );
}
